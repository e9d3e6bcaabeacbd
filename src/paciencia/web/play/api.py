"""The API for stored games and new deals."""

from django.http import HttpRequest, HttpResponse
from ninja import Path, Query, Router, Status

from paciencia.deals import random_deal_number, read_deal_number
from paciencia.rules import find_variant
from paciencia.web.daily import dates
from paciencia.web.play import deal_pool, store
from paciencia.web.players import guests
from paciencia.web.players.owners import Owner, owner_of
from paciencia.web.schemas import (
    REFUSALS,
    Batch,
    Conflict,
    Deal,
    DealWish,
    Detail,
    GameId,
    Receipt,
    SavedGame,
)

router = Router()


class OwnerRequest(HttpRequest):
    auth: Owner


@router.get("/session", auth=None, response={204: None})
def start_session(request: HttpRequest, response: HttpResponse) -> Status[None]:
    """Sets the guest's cookie, and `csrftoken`, which every POST repeats as `X-CSRFToken`."""
    guests.welcome(request, response)
    return Status(204, None)


@router.get("/games/{id}", response={200: SavedGame, REFUSALS: Detail})
def read_game(request: OwnerRequest, id: Path[GameId]) -> SavedGame:
    stored = request.auth.games().filter(key=id).first()
    if stored is None:
        raise store.NoSuchGameError
    return SavedGame.of(stored)


@router.post("/games/{id}/actions", response={200: Receipt, 409: Conflict, REFUSALS: Detail})
def append_actions(
    request: OwnerRequest, id: Path[GameId], batch: Batch
) -> Receipt | Status[Conflict]:
    """Repeating a batch is harmless. 409 means that the log does not end as the sender's does."""
    try:
        return store.append(request.auth, id, batch, dates.zone_of(request))
    except store.OutOfStepError as error:
        log, clock_ms = error.game.actions.split(), error.game.clock_ms
        return Status(409, Conflict(detail=str(error), actions=log, clock_ms=clock_ms))


@router.get("/deals/{variant}", auth=None, response={200: list[Deal], REFUSALS: Detail})
def new_deals(request: HttpRequest, variant: str, wish: Query[DealWish]) -> list[Deal]:
    """Winnable ones may run short for a moment: then there are fewer, or none."""
    chosen = find_variant(variant)
    if wish.winnable:
        return deal_pool.take(
            chosen, owner_of(request), wish.count, wish.held.split(","), wish.grade
        )
    return [Deal.numbered(chosen, random_deal_number()) for _ in range(wish.count)]


@router.get("/deals/{variant}/{number}", auth=None, response={200: Deal, REFUSALS: Detail})
def numbered_deal(request: HttpRequest, variant: str, number: str) -> Deal:
    return Deal.numbered(find_variant(variant), read_deal_number(number))
