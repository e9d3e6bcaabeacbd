"""Playing deals by a policy that somebody else wrote, as the question of a survey."""

import hashlib
import inspect
import json
import pickle
import reprlib
import signal
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Final

import cloudpickle

from paciencia.errors import IllegalMoveError, NotationError, PacienciaError, PolicyError
from paciencia.library.boards import Board, deal, position_of
from paciencia.library.moves import as_line
from paciencia.library.searches import Advice, Policy, advise
from paciencia.rules import Move, Variant
from paciencia.survey.questions import FORMAT, Batch
from paciencia.survey.summary import policy_summary
from paciencia.survey.tally import GameEnd, Outcome, Tally

MOST_VISITS: Final = 10
"""To one position. A policy that plays at random may come back a few times and then go on."""
MOST_MOVES: Final = 5_000


class _TooSlow(BaseException):
    """Not an `Exception`, which the policy might catch."""


class PolicyQuestion:
    def __init__(self, variant: Variant, policy: Policy, baseline: bool, seconds: float) -> None:
        if not callable(policy):
            raise TypeError(f"A policy is a function of a board, not {type(policy).__name__}.")
        if not 0 < seconds < 1e9:
            raise PacienciaError("A policy's seconds must be above zero and below a billion.")
        self.variant, self.baseline, self.seconds = variant, baseline, seconds
        self.name: str = getattr(policy, "__name__", type(policy).__name__)
        self.needs_solver = baseline or policy is advise
        self._source = _digest_of_source(policy)
        self._policy: Policy | bytes = policy

    def __getstate__(self) -> dict[str, object]:
        """The policy goes as bytes, so that a worker that cannot load it lives to say why."""
        return {**vars(self), "_policy": self._pickled}

    @cached_property
    def _pickled(self) -> bytes:
        if isinstance(self._policy, bytes):
            return self._policy
        try:
            # Unlike pickle, it takes lambdas and the functions of a script or a notebook.
            pickled: bytes = cloudpickle.dumps(self._policy)
        except (pickle.PicklingError, TypeError, RuntimeError) as error:
            raise PolicyError(
                f"{self.name} cannot be sent to other processes ({error}). Try it with one job."
            ) from error
        return pickled

    def new_tally(self) -> Tally:
        return Tally(GameEnd)

    def heading(self, number: int) -> dict[str, object]:
        return {
            "format": FORMAT,
            "variant": self.variant.id,
            "policy": self.name,
            "source": self._source,
            "baseline": self.baseline,
            "deal": str(number),
        }

    def ask_deals(self, numbers: range) -> Batch:
        try:
            policy = _load(self._policy) if isinstance(self._policy, bytes) else self._policy
        except Exception as error:
            return Batch(b"", [], f"A worker cannot load {self.name}: {error!r}")
        lines, outcomes, failure = [], [], None
        try:
            with _time_limit(self.seconds) as set_clock:
                for number in numbers:
                    row = self.heading(number) | self._answer(policy, number, set_clock)
                    lines.append(json.dumps(row) + "\n")
                    outcomes.append(Outcome.of(row))
        except PolicyError as error:
            failure = str(error)
        return Batch("".join(lines).encode(), outcomes, failure)

    def summary(self, first: int, tally: Tally) -> str:
        return policy_summary(self.variant, self.name, first, tally, self.baseline)

    def _answer(
        self, policy: Policy, number: int, set_clock: Callable[[bool], object]
    ) -> dict[str, Any]:
        def choose(board: Board, played: int) -> list[Move]:
            try:
                return _ask(policy, board.as_seen(), set_clock, self.seconds)
            except PolicyError as error:
                raise PolicyError(
                    f"On deal {number}, at move {played + 1}, {self.name} {error}\n\n"
                    f"It was given this board:\n{board.as_seen()}"
                ) from None

        start, began = deal(self.variant.id, number), time.thread_time()
        end, last, moves = play_out(start, choose)
        row = {
            "ending": end.value,
            "seconds": round(time.thread_time() - began, 6),
            "score": last.score,
            "moves": list(map(str, moves)),
        }
        if self.baseline:
            row["baseline_won"] = play_out(start, lambda it, _: list(advise(it).moves))[1].is_won
        return row


def play_out(
    board: Board, choose: Callable[[Board, int], list[Move]]
) -> tuple[GameEnd, Board, list[Move]]:
    """How a game ends, on which board, and after which moves."""
    played: list[Move] = []
    visits: Counter[object] = Counter()
    while not board.is_won:
        if board.is_stuck:
            return GameEnd.STUCK, board, played
        visits[piles := position_of(board).piles] += 1
        if visits[piles] == MOST_VISITS or len(played) >= MOST_MOVES:
            return GameEnd.LOOPED, board, played
        if not (line := choose(board, len(played))):
            return GameEnd.RESIGNED, board, played
        board = board.play(line)
        played += line
    return GameEnd.WON, board, played


def _ask(
    policy: Policy, seen: Board, set_clock: Callable[[bool], object], seconds: float
) -> list[Move]:
    """Legal moves. They are tried on the board as seen, so none can rest on a hidden card."""
    try:
        set_clock(True)
        answer = policy(seen)
        if isinstance(answer, Iterator):  # A generator has not run yet.
            answer = list(islice(answer, MOST_MOVES))
        set_clock(False)
    except _TooSlow as error:
        raise PolicyError(f"gave no answer in {seconds:g} s.\n\n{_where(error)}") from None
    except (Exception, SystemExit) as error:
        raise PolicyError(f"raised {error!r}.\n\n{_where(error)}") from None
    if answer is None:
        return []
    try:
        line = as_line(position_of(seen), answer.moves if isinstance(answer, Advice) else answer)
        seen.play(line)
    except IllegalMoveError as error:
        raise PolicyError(f"played {answer}, which is illegal. {error}") from None
    except (NotationError, TypeError):
        raise PolicyError(f"answered {reprlib.repr(answer)}, which is not a move.") from None
    return line


def _where(error: BaseException) -> str:
    frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename != __file__]
    return "".join(traceback.format_list(frames[-10:])).rstrip()


@contextmanager
def _time_limit(seconds: float) -> Iterator[Callable[[bool], object]]:
    """Gives a function that starts or stops the clock. Only a Unix main thread can have one."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield lambda _: None
        return

    def interrupt(*_: object) -> None:
        raise _TooSlow

    def set_clock(is_running: bool) -> object:
        return signal.setitimer(signal.ITIMER_VIRTUAL, seconds if is_running else 0)

    before = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        yield set_clock
    finally:
        set_clock(False)
        signal.signal(signal.SIGVTALRM, before)


@lru_cache(1)
def _load(pickled: bytes) -> Policy:
    """Once in a worker, since a policy may bring a large model."""
    policy: Policy = pickle.loads(pickled)
    return policy


def _digest_of_source(policy: Policy) -> str | None:
    """So that the file of a policy is not continued, or just summed up, after it was edited."""
    try:
        source = inspect.getsource(policy if inspect.isroutine(policy) else type(policy))
    except (OSError, TypeError):
        return None
    return hashlib.sha256(source.encode()).hexdigest()[:8]
