"""What the solver is asked and what it answers. Importing this does not load LLVM."""

from dataclasses import dataclass
from enum import StrEnum

from paciencia.errors import PacienciaError
from paciencia.messages import Message
from paciencia.rules import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    """A line was found, and replayed through the rules to a win."""
    UNWINNABLE = "unwinnable"
    """A complete search found that no line wins."""
    UNKNOWN = "unknown"
    """The time, positions or memory of the budget ran out first."""


@dataclass(frozen=True, slots=True)
class Budget:
    """What a search may spend. It stops at whichever limit it reaches first."""

    seconds: float | None = 10.0
    """CPU time. With None and a number of `positions` the answer is the same every time, unless
    a finite `shorten_for` brings the clock back in."""
    megabytes: int = 256
    positions: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is None and self.positions is None:
            raise PacienciaError("A budget needs a limit in seconds or in positions.")
        if self.seconds is not None and not 0 < self.seconds < 1e9:
            raise PacienciaError("A budget's seconds must be above zero and below a billion.")
        if self.positions is not None and self.positions < 1:
            raise PacienciaError("A budget needs at least one position.")
        if self.megabytes < 16:
            raise PacienciaError("A budget needs at least 16 megabytes.")


@dataclass(frozen=True, slots=True)
class Arrangements:
    """The solver's verdicts on ways in which a board's unknown cards may lie."""

    tried: int
    winnable: int
    unwinnable: int
    complete: bool
    """Whether those tried are all that there are, and not a sample."""


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """The whole way to the win. Empty unless the verdict is `WINNABLE` and every card is known."""
    seconds: float = 0.0
    """CPU time of the search and the shortening, without compiling or the replay."""
    positions: int = 0
    """How many positions the search looked at."""
    reason: Message | None = None
    """Why the game cannot be won, where one sentence can say. After a full search that could not
    tell, how often a longer one has found a win."""
    arrangements: Arrangements | None = None
    """For a board with unknown cards, whose verdict is decided only if it holds of them all."""
