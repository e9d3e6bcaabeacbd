"""The coach's part of the API."""

from functools import partial
from typing import Self

from django.http import HttpRequest
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from paciencia.coach import Hint, find_hint
from paciencia.notation import read_board, write_move
from paciencia.rules import Position, find_variant
from paciencia.solver.verdicts import Verdict
from paciencia.web import limits, solving
from paciencia.web.daily import boards, dates
from paciencia.web.models import DailyBoard
from paciencia.web.owners import asker_of, logged_in
from paciencia.web.schemas import REFUSALS, Message

router = Router()


class Question(BaseModel):
    board: str = Field(max_length=limits.BOARD_CHARACTERS, description="In its text form.")
    daily: str | None = Field(default=None, description="The date, if this is a Daily.")


class Advice(BaseModel):
    verdict: Verdict
    line: list[str]
    guess: str | None = Field(description="Only without a line, and with no promise.")

    @classmethod
    def of(cls, hint: Hint) -> Self:
        return cls(
            verdict=hint.verdict,
            line=[write_move(move) for move in hint.line],
            guess=write_move(hint.guess) if hint.guess else None,
        )


@router.get("/hints/{variant}", auth=None, response={200: Advice, 202: Message, REFUSALS: Message})
def hint(request: HttpRequest, variant: str, ask: Query[Question]) -> Advice | Status[Message]:
    """202 means that the search is still running: ask again."""
    position = read_board(find_variant(variant), ask.board)
    found = _daily_hint(request, position, ask.daily) if ask.daily else _search(request, position)
    return Advice.of(found) if found else Status(202, Message(detail="The solver is thinking."))


def _search(request: HttpRequest, position: Position) -> Hint | None:
    return solving.searches.ask(
        ("hint", position),
        partial(find_hint, position),
        asker_of(request),
        # Another try may do better than "could not tell".
        is_final=lambda hint: hint.verdict is not Verdict.UNKNOWN,
    )


def _daily_hint(request: HttpRequest, position: Position, date: str) -> Hint | None:
    account, day = logged_in(request), dates.read_date(date)
    # This GET costs a place among the unaided, so a link must not be able to make it.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise HttpError(403, "A hint for the Daily is given only at its table.")
    board = DailyBoard.objects.filter(variant=position.variant.id, date=day).first()
    if board is None:
        return _search(request, position)
    found = boards.hint(board, position) or _search(request, position)
    if found and (found.guess or found.verdict is not Verdict.UNKNOWN):
        board.hinted.add(account)
    return found
