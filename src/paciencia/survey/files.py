"""A survey's file: a line of JSON for each deal, in order. It is its own checkpoint."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Final

from paciencia.errors import PacienciaError
from paciencia.survey.questions import FORMAT, AnyQuestion
from paciencia.survey.tally import Outcome, Tally

_LONGEST_LINE: Final = 1 << 20


class SurveyFileError(PacienciaError):
    """The file is not this survey's to go on with. It has been left as it was."""


@contextmanager
def resume(path: Path, question: AnyQuestion, numbers: range, tally: Tally) -> Iterator[BinaryIO]:
    """The file, open for the next line, with the deals that it already holds added to `tally`."""
    if path.exists() and not path.is_file():
        with path.open("wb") as pipe:
            yield pipe
        return
    with path.open("a+b") as file:
        _lock(file)
        file.seek(0)
        file.truncate(_read(file, question, numbers, tally))
        yield file


def _lock(file: BinaryIO) -> None:
    """The system lifts this lock when the process ends, however it ends."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise SurveyFileError("Another survey is writing to it now.") from None
    except OSError:
        pass  # Some clusters' file systems have no locks.


def _read(file: BinaryIO, question: AnyQuestion, numbers: range, tally: Tally) -> int:
    """Check and count the lines. Returns how many bytes of the file are whole ones."""
    whole = 0
    for index, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
        number = numbers.start + tally.total
        heading = question.heading(number)
        if _is_torn(line, heading) and not file.read(1):
            break
        if line.strip():
            row, outcome = _parse(line, index)
            if not heading.items() <= row.items() or row.get("policy") != heading.get("policy"):
                raise SurveyFileError(_difference(row, heading, index))
            if number not in numbers:
                raise SurveyFileError(f"It goes on past deal {numbers[-1]}.")
            if not line.endswith(b"\n"):
                break
            tally.add(outcome)
        whole += len(line)
    return whole


def _is_torn(line: bytes, heading: dict[str, object]) -> bool:
    """Whether this is the line that was due, cut short by a kill or zeroed by a power cut."""
    due, begun = json.dumps(heading).removesuffix("}").encode(), line.rstrip(b"\0")
    return not line.endswith((b"\n", b"}")) and due.startswith(begun[: len(due)])


def _parse(line: bytes, index: int) -> tuple[dict[str, Any], Outcome]:
    try:
        row = json.loads(line)
        is_newer = row["format"] > FORMAT
        if not is_newer and 0 <= row["seconds"] < math.inf:
            return row, Outcome.of(row)
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        is_newer = False
    raise SurveyFileError(
        "It was written by a newer Paciencia." if is_newer else f"Line {index} is not a survey's."
    )


def _difference(row: dict[str, Any], heading: dict[str, object], index: int) -> str:
    if row.get("policy") != heading.get("policy"):
        made, asked = (it.get("policy", "the solver") for it in (row, heading))
        return f"It is a survey of {made}, not of {asked}."
    field = next(field for field, value in heading.items() if row.get(field, ...) != value)
    found, wanted = row.get(field), heading[field]
    match field:
        case "variant":
            return f"It is a survey of {found}, not of {wanted}."
        case "budget":
            return f"It was made with --seconds {found}, not {wanted}."
        case "shortest" | "baseline":
            return f"It was made {'with' if found else 'without'} --{field}."
        case "source":
            return f"It was made with another version of {heading['policy']}."
        case _:
            return f"Line {index} has {field} {found} where this survey has {wanted}."
