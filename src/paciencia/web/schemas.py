"""The JSON of the API. Within a version, fields may be added but never changed or removed."""

import datetime
from typing import Annotated, Final, Literal, Self, cast

from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from paciencia.deals import deal
from paciencia.notation import write_board
from paciencia.rules import Position, Variant
from paciencia.web import limits
from paciencia.web.models import StoredGame

REFUSALS: Final = frozenset({400, 401, 403, 404, 413, 422, 429, 503})

IMPORTED: Final = "board"
"""In place of a deal number, for a game that began from a player's own board."""

_LONGEST_IDLE_MS: Final = 90 * 24 * 3600 * 1000
"""A device whose clock has jumped must not make a guest look long gone."""

GradeName = Literal["easy", "medium", "hard"]
GAME_ID: Final = r"^[0-9a-z-]{8,40}$"
GameId = Annotated[str, Field(pattern=GAME_ID)]
Action = Annotated[str, Field(pattern=r"^[0-9a-z-]{1,12}$", examples=["3-7x4", "undo"])]
SettingName = Annotated[str, Field(pattern=r"^[a-z][A-Za-z0-9]{0,39}$")]
SettingValue = StrictBool | Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{0,40}$")]


class Batch(BaseModel):
    """Actions to append to a game. The first batch creates it."""

    variant: str = Field(max_length=40)
    deal: str = Field(
        max_length=40,
        description=f"The number, the date of a Daily, or `{IMPORTED}` for a player's own board.",
    )
    board: str | None = Field(
        default=None,
        max_length=limits.BOARD_CHARACTERS,
        description="A player's own board, in its text form. Needed to create such a game. "
        "With a Daily, the board that was played, which must be the server's.",
    )
    index: int = Field(ge=0, le=limits.ACTIONS_PER_GAME, description="Of the first action.")
    actions: list[Action] = Field(max_length=limits.ACTIONS_PER_BATCH)
    clock_ms: int = Field(default=0, ge=0, le=limits.CLOCK_MS)
    left: bool = Field(default=False, description="The player has since taken a new deal.")
    idle_ms: int = Field(
        default=0, ge=0, description="How long ago the game was last played or left."
    )
    line: list[Action] | None = Field(
        default=None,
        max_length=limits.MOVES_PER_LINE,
        description="Moves that win from the deal. Read only when the game is created.",
    )
    branch_of: GameId | None = Field(
        default=None,
        description="The game that this one diverged from. Read only when the game is created.",
    )

    def played_at(self) -> datetime.datetime:
        """The browser says how long ago rather than when, since its clock may be set wrong."""
        idle = datetime.timedelta(milliseconds=min(self.idle_ms, _LONGEST_IDLE_MS))
        return timezone.now() - idle


class Receipt(BaseModel):
    """The game as the server's own replay left it."""

    action_count: int
    move_count: int
    score: int | None
    has_won: bool


class DealWish(BaseModel):
    winnable: bool = True
    grade: GradeName | None = Field(default=None, description="Of a winnable deal. Or else any.")
    count: int = Field(default=1, ge=1, le=limits.DEALS_PER_REQUEST)
    held: str = Field(
        default="",
        pattern=r"^[0-9,]*$",
        max_length=500,
        description="Deal numbers to leave out, separated by commas.",
    )


class Deal(BaseModel):
    variant: str
    deal: str
    board: str
    line: list[str] | None = Field(description="Moves that win, if the deal was proved.")
    grade: GradeName | None = None

    @classmethod
    def numbered(cls, variant: Variant, number: int, line: list[str] | None = None) -> Self:
        board = write_board(deal(variant, number))
        return cls(variant=variant.id, deal=str(number), board=board, line=line)

    @classmethod
    def imported(cls, start: Position) -> Self:
        return cls(variant=start.variant.id, deal=IMPORTED, board=write_board(start), line=None)


class SavedGame(Deal):
    id: str
    actions: list[str]
    clock_ms: int
    has_won: bool
    left: bool = Field(description="The player has since taken a new deal.")
    idle_ms: int = Field(description="Since its last action.")

    @classmethod
    def of(cls, game: StoredGame) -> Self:
        return cls(
            id=game.key,
            variant=game.variant,
            deal=game.deal,
            board=game.board,
            line=game.line.split() or None,
            grade=cast("GradeName | None", (game.line and game.grade) or None),
            actions=game.actions.split(),
            clock_ms=game.clock_ms,
            has_won=game.snapshot["has_won"],
            left=game.was_left,
            idle_ms=(timezone.now() - game.played_at) // datetime.timedelta(milliseconds=1),
        )


class Settings(BaseModel):
    settings: dict[SettingName, SettingValue] = Field(max_length=limits.SETTINGS_PER_ACCOUNT)


class Place(BaseModel):
    """A line of a leaderboard."""

    rank: int
    name: str
    moves: int = Field(description="Undos, redos and restarts included.")
    clock_ms: int
    is_you: bool


class Ranking(BaseModel):
    size: int
    places: list[Place] = Field(description="The leaders, and then you if you are not one.")


class Standing(BaseModel):
    """How the player did on a Daily that they have won."""

    summary: str
    share: str = Field(description="Text to pass on, which names no card and no move.")


class Daily(BaseModel):
    variant: str
    date: datetime.date
    board: str
    par: int = Field(description="The shortest line that the solver found. There may be shorter.")
    streak: int
    standing: Standing | None
    unaided: Ranking
    helped: Ranking


class Detail(BaseModel):
    # Its name in the API's description, from which clients are generated.
    __qualname__ = "Message"
    model_config = ConfigDict(title="Message")

    detail: str


class Conflict(BaseModel):
    detail: str
    actions: list[str] = Field(description="The server's whole log of the game.")
    clock_ms: int
