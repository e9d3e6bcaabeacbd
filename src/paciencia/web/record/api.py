"""How a win compares with the player's other games, for the table's ending."""

from typing import cast

from django.http import HttpRequest
from ninja import Path, Router
from pydantic import BaseModel, Field

from paciencia.errors import PacienciaError
from paciencia.messages import Message
from paciencia.web.play import store
from paciencia.web.players.owners import games_of
from paciencia.web.record.figures import Figure, personal_bests, tally
from paciencia.web.record.outcomes import outcomes_of
from paciencia.web.schemas import REFUSALS, Detail, GameId, GradeName

router = Router()


class Comparison(BaseModel):
    """Of a game's first win, with the games of its variant that ended before it."""

    moves: int
    helped: bool = Field(description="Here, or in another of your games on this board.")
    grade: GradeName | None = Field(description="None until the server has graded the deal.")
    streak: int = Field(description="Wins in a row, up to this one.")
    wins: int = Field(description="In all, up to this one.")
    bests: list[Figure] = Field(
        description="Where it beats every earlier win, or if it is unaided, every unaided one."
    )


@router.get("/games/{id}/comparison", response={200: Comparison, REFUSALS: Detail})
def compare_win(request: HttpRequest, id: Path[GameId]) -> Comparison:
    """422 means that the game is not won, or is on your own board and so in no statistics."""
    games = games_of(request)
    game = games.filter(key=id).values_list("pk", "branch_of", "variant").first()
    if game is None:
        raise store.NoSuchGameError
    pk, trunk, variant = game
    outcomes = outcomes_of(games.filter(variant=variant))
    for index, win in enumerate(outcomes):
        if win.id == (trunk or pk) and win.moves is not None:
            so_far = tally(outcomes[: index + 1])
            return Comparison(
                moves=win.moves,
                helped=bool(win.helped),
                grade=cast("GradeName | None", win.grade or None),
                streak=so_far.streak,
                wins=so_far.count,
                bests=personal_bests(win, outcomes[:index]),
            )
    raise PacienciaError(Message("no_counted_win", "This game has no win that counts."))
