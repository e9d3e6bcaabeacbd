"""The review of a stored game, for the replay page."""

import hashlib
from functools import partial
from typing import Final, Self

from django.http import HttpRequest
from ninja import Path, Router, Status
from pydantic import BaseModel, Field

from paciencia.coach import Detour, Review, Slip, TurningPoint
from paciencia.coach.reviews import review_log
from paciencia.errors import PacienciaError
from paciencia.messages import Message
from paciencia.notation import read_board, read_moves, write_move
from paciencia.rules import find_variant
from paciencia.solver.verdicts import Budget, Verdict
from paciencia.web import limits, services
from paciencia.web.coach.quota import Asker, asker_of
from paciencia.web.jobs.workers import site_budget
from paciencia.web.models import StoredGame
from paciencia.web.play import store
from paciencia.web.players.owners import games_of, logged_in
from paciencia.web.schemas import REFUSALS, Detail, GameId

BUDGET: Final = site_budget(Budget(seconds=8))
LONGEST_LINE: Final = 300
"""With little time to search, the best known win is the player's own, however long."""
_UNSYNCED: Final = Message("unsynced", "The last moves of this game have not reached the server.")

router = Router()


class ReviewWish(BaseModel):
    action_count: int = Field(
        ge=0, le=limits.ACTIONS_PER_GAME, description="How much of the log to review."
    )


class ReviewedMove(BaseModel):
    at: int = Field(description="The number of actions before it.")
    slip: Slip
    move: str
    better: str
    reason: str | None = Field(description="What the better move is for.")
    cost: int | None = Field(description="The moves that a costly one added to the best known win.")
    line: list[str] = Field(description=f"That win, from `at`: its first {LONGEST_LINE} moves.")

    @classmethod
    def of(cls, point: TurningPoint) -> Self:
        return cls(
            at=point.at,
            slip=point.slip,
            move=write_move(point.move),
            better=write_move(point.line[0]),
            reason=point.reason,
            cost=point.cost,
            line=[write_move(move) for move in point.line[:LONGEST_LINE]],
        )


class ReviewedDetour(BaseModel):
    """Actions that brought the win no nearer."""

    at: int = Field(description="The number of actions before it.")
    until: int = Field(description="The number of actions at its end.")
    cost: int = Field(description="The moves that it added to the win.")
    line: list[str] = Field(
        description=f"The best known win from `at`: its first {LONGEST_LINE} moves."
    )

    @classmethod
    def of(cls, detour: Detour) -> Self:
        line = [write_move(move) for move in detour.line[:LONGEST_LINE]]
        return cls(at=detour.at, until=detour.until, cost=detour.cost, line=line)


class GameReview(BaseModel):
    verdicts: list[Verdict] = Field(description="On the deal, and then after each action.")
    moves_left: list[int | None] = Field(description="Likewise, in the best known win.")
    turning_points: list[ReviewedMove]
    detours: list[ReviewedDetour] = Field(
        description="Their costs add up to the moves over par of the first win. The count of moves"
        " begins again at a restart, except in a Daily."
    )
    par: int | None = Field(description="A Daily's par, or else the best known win of the deal.")


@router.post("/games/{id}/review", response={200: GameReview, 202: Detail, REFUSALS: Detail})
def review_game(
    request: HttpRequest, id: Path[GameId], wish: ReviewWish
) -> GameReview | Status[Detail]:
    """202 means that the review is under way: ask again.

    A game that is not won can be played on, so its review adds the action `hint` to its log.
    After any review, a later win on the same board counts as helped.
    """
    game = games_of(request).filter(key=id).select_related("daily").first()
    if game is None:
        raise store.NoSuchGameError
    if wish.action_count > game.action_count:
        raise PacienciaError(_UNSYNCED)
    store.check_room_for_mark(game)
    found = _search(game, wish.action_count, asker_of(request))
    if found is None:
        return Status(202, Detail(detail="The solver is reviewing this game."))
    # The mark comes first, so that no failure can leave a review seen and its game unaided.
    if game.daily and not game.won_at:
        game.daily.hinted.add(logged_in(request))
    store.mark_reviewed(game)
    return GameReview(
        verdicts=[moment.verdict for moment in found.timeline],
        moves_left=[moment.moves_left for moment in found.timeline],
        turning_points=[ReviewedMove.of(point) for point in found.turning_points],
        detours=[ReviewedDetour.of(detour) for detour in found.detours],
        par=game.daily.par if game.daily else found.par,
    )


def _search(game: StoredGame, action_count: int, asker: Asker) -> Review | None:
    start = read_board(find_variant(game.variant), game.board)
    actions = game.actions.split()[:action_count]
    known = read_moves(game.daily.line if game.daily else game.line)
    # Logs can be long, and hundreds of questions are kept.
    log = hashlib.sha256(" ".join(actions).encode()).digest()
    job = partial(review_log, start, actions, BUDGET, known, is_ranked=game.daily is not None)
    return services.current().searches.ask(("review", start, log, game.daily_id), job, asker)
