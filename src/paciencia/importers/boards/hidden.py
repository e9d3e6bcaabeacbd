"""Which cards of the columns lie face down, where a text does not mark each of them."""

from collections.abc import Sequence
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.importers.boards.lines import Entry
from paciencia.importers.boards.reading import Context, Question
from paciencia.messages import Message

Columns = list[list[Entry]]

_DOWN_OR_UP: Final = Question(
    Message("ask-face-down", "Which cards lie face down?"),
    {
        "new-deal": Message("down-as-dealt", "All but the top card of each column"),
        "as-marked": Message("down-as-marked", "Only those that are marked"),
    },
    "new-deal",
    Message(
        "taken-as-face-down",
        "All but the top card of each column are taken to be face down, as in a new deal.",
    ),
)


def buried_first(columns: Columns, context: Context) -> Columns:
    """Face-down cards at the wrong end of every column show that the top cards were put first."""
    marked = [column for column in columns if any(entry.is_down for entry in column)]
    if len(marked) < 2 or any(column[0].is_down or not column[-1].is_down for column in marked):
        return columns
    context.note(Message("top-first", "Each column is taken to begin with its top card."))
    return [column[::-1] for column in columns]


def as_dealt(columns: Columns, context: Context) -> Columns:
    """A new deal is often written without its marks, or with only a few cards unknown."""
    down = [entry for column in columns for entry in column if entry.is_down]
    if (
        sorted(map(len, columns)) != sorted(context.heights)
        or 2 * len(down) >= sum(context.new_deal.face_down)
        or any(entry.card != UNKNOWN for entry in down)
        or context.ask(_DOWN_OR_UP) != "new-deal"
    ):
        return columns
    return [[*_turned_down(column[:-1]), *column[-1:]] for column in columns]


def _turned_down(entries: Sequence[Entry]) -> list[Entry]:
    return [entry._replace(is_down=True) for entry in entries]
