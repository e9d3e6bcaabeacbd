"""The coach's part of the API. Each question carries all that its answer depends on."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final, Self, TypeVar

from django.http import HttpRequest
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from paciencia.coach import Hint, TakeBack, find_hint, take_back
from paciencia.coach.fair import fair_line
from paciencia.coach.hints import HINT_BUDGET
from paciencia.coach.losses import TAKE_BACK_BUDGET
from paciencia.coach.outlook import OUTLOOK_BUDGET, Outlook, look_ahead
from paciencia.importers import import_known_board
from paciencia.messages import Message
from paciencia.notation import read_move, write_move
from paciencia.rules import Move, Position, Variant, find_variant, positions_along
from paciencia.rules.unknown import as_seen
from paciencia.solver.verdicts import Verdict
from paciencia.web import limits, services
from paciencia.web.coach.quota import asker_of
from paciencia.web.daily import boards, dates
from paciencia.web.jobs.workers import site_budget
from paciencia.web.languages import TableWords
from paciencia.web.models import DailyBoard
from paciencia.web.players.owners import logged_in
from paciencia.web.schemas import REFUSALS, Detail

Found = TypeVar("Found")
Answer = TypeVar("Answer")

MOVES_PER_QUESTION: Final = 500
"""With the board, they fit in the 8 KB that proxies allow an address."""
_OR_ELSE: Final = {202: Detail, REFUSALS: Detail}

router = Router()


class Question(BaseModel):
    board: str = Field(max_length=limits.BOARD_CHARACTERS, description="In its text form.")
    daily: str | None = Field(default=None, description="The date, if this is a Daily.")
    suits: str | None = Field(
        default=None,
        pattern="^[CDHS]{4}$",
        description="The suits that any reason names in place of the board's C, D, H and S.",
    )

    def position(self, variant: str) -> Position:
        return import_known_board(find_variant(variant), self.board)

    def words(self, variant: Variant) -> TableWords:
        return TableWords(self.suits or variant.shown_suits)


class FairQuestion(Question):
    stock_seen: bool = Field(default=False, description="The player has been through the stock.")


class OutlookQuestion(Question):
    each_move: bool = Field(default=False, description="Also judge the moves from this board.")


class TakeBackQuestion(Question):
    moves: str = Field(
        default="",
        max_length=12 * MOVES_PER_QUESTION,
        description="Played from the board, and separated by spaces.",
    )


class Reason(BaseModel):
    """Why a game cannot be won, or how unlikely a win is that a full search did not find."""

    code: str
    params: dict[str, object]
    text: str = Field(description="In the language of the request, with suits as pages show them.")

    @classmethod
    def of(cls, reason: Message | None, words: TableWords) -> Self | None:
        return cls.model_validate(reason.as_json(words)) if reason else None


class Advice(BaseModel):
    verdict: Verdict
    line: list[str]
    guess: str | None = Field(description="Only without a line, and with no promise.")
    reason: Reason | None

    @classmethod
    def of(cls, hint: Hint, words: TableWords) -> Self:
        guess = write_move(hint.guess) if hint.guess else None
        line, reason = _written(hint.line), Reason.of(hint.reason, words)
        return cls(verdict=hint.verdict, line=line, guess=guess, reason=reason)


class FairAdvice(BaseModel):
    line: list[str] = Field(
        description="As far as the next card to be seen, with no promise. Empty if none is of use."
    )

    @classmethod
    def of(cls, line: tuple[Move, ...]) -> Self:
        return cls(line=_written(line))


class Prospects(BaseModel):
    verdict: Verdict
    moves: dict[str, Verdict] = Field(description="The verdict after each move that was settled.")
    reason: Reason | None

    @classmethod
    def of(cls, outlook: Outlook, words: TableWords) -> Self:
        moves = {write_move(move): verdict for move, verdict in outlook.moves.items()}
        return cls(verdict=outlook.verdict, moves=moves, reason=Reason.of(outlook.reason, words))


class WayBack(BaseModel):
    """A position goes by the number of moves played. Those between these two are unsettled."""

    last_winnable: int | None
    first_lost: int | None
    line: list[str] = Field(description="Wins from `last_winnable`.")

    @classmethod
    def of(cls, found: TakeBack) -> Self:
        line = _written(found.line)
        return cls(last_winnable=found.last_winnable, first_lost=found.first_lost, line=line)


@router.get("/hints/{variant}", auth=None, response={200: Advice, **_OR_ELSE})
def hint(request: HttpRequest, variant: str, ask: Query[Question]) -> Advice | Status[Detail]:
    """202, here and below, means that the search is still running: ask again."""
    position = ask.position(variant)

    def find(daily: DailyBoard | None) -> Hint | None:
        return (boards.hint(daily, position) if daily else None) or services.current().searches.ask(
            ("hint", position),
            partial(find_hint, position, site_budget(HINT_BUDGET)),
            asker_of(request),
            # Another try may do better than "could not tell".
            is_final=lambda hint: hint.verdict is not Verdict.UNKNOWN,
        )

    return _coach(
        request, variant, ask, find, partial(Advice.of, words=ask.words(position.variant))
    )


@router.get("/fair-hints/{variant}", auth=None, response={200: FairAdvice, **_OR_ELSE})
def fair_hint(
    request: HttpRequest, variant: str, ask: Query[FairQuestion]
) -> FairAdvice | Status[Detail]:
    """Advice from only the cards that a player can see."""
    position = ask.position(variant)
    if not position.variant.rules.hides_cards:
        raise HttpError(404, "This game hides no card, so its ordinary hints are fair.")

    def find(_: DailyBoard | None) -> tuple[Move, ...] | None:
        seen = as_seen(position, stock_seen=ask.stock_seen)
        job = partial(fair_line, seen)
        return services.current().searches.ask(("fair hint", seen), job, asker_of(request))

    return _coach(request, variant, ask, find, FairAdvice.of)


@router.get("/outlooks/{variant}", auth=None, response={200: Prospects, **_OR_ELSE})
def outlook(
    request: HttpRequest, variant: str, ask: Query[OutlookQuestion]
) -> Prospects | Status[Detail]:
    """A brief search that gives way to all others, for asking after every move."""
    position = ask.position(variant)

    def find(_: DailyBoard | None) -> Outlook | None:
        job = partial(look_ahead, position, site_budget(OUTLOOK_BUDGET), at_moves=ask.each_move)
        return services.current().searches.ask_in_background(
            (position, ask.each_move), job, asker_of(request)
        )

    return _coach(
        request, variant, ask, find, partial(Prospects.of, words=ask.words(position.variant))
    )


@router.get("/take-backs/{variant}", auth=None, response={200: WayBack, **_OR_ELSE})
def way_back(
    request: HttpRequest, variant: str, ask: Query[TakeBackQuestion]
) -> WayBack | Status[Detail]:
    """How far these moves kept the board winnable."""
    start, moves = ask.position(variant), tuple(map(read_move, ask.moves.split()))
    if len(moves) > MOVES_PER_QUESTION:
        raise HttpError(422, f"There may be at most {MOVES_PER_QUESTION} moves.")
    # An illegal move is the asker's mistake, and must not look like a worker's failure.
    positions_along(start, moves)

    def find(_: DailyBoard | None) -> TakeBack | None:
        return services.current().searches.ask(
            ("take back", start, moves),
            partial(take_back, start, moves, site_budget(TAKE_BACK_BUDGET)),
            asker_of(request),
            is_final=lambda found: found.verdict is not Verdict.UNKNOWN,
        )

    return _coach(request, variant, ask, find, WayBack.of)


def _coach(
    request: HttpRequest,
    variant: str,
    ask: Question,
    find: Callable[[DailyBoard | None], Found | None],
    present: Callable[[Found], Answer],
) -> Answer | Status[Detail]:
    """Every answer passes through here, so that none about a Daily goes uncounted as help."""
    daily = _daily_board(request, variant, ask.daily) if ask.daily else None
    found = find(daily)
    if found is None:
        return Status(202, Detail(detail="The solver is thinking."))
    if daily:
        daily.hinted.add(logged_in(request))
    return present(found)


def _daily_board(request: HttpRequest, variant: str, date: str) -> DailyBoard | None:
    logged_in(request)
    # This GET costs a place among the unaided, so a link must not be able to make it.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise HttpError(403, "The coach helps with a Daily only at its table.")
    daily = {"variant": find_variant(variant).id, "date": dates.read_date(date)}
    return DailyBoard.objects.filter(**daily).first()


def _written(line: Iterable[Move]) -> list[str]:
    return [write_move(move) for move in line]
