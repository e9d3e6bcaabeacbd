"""Which cards of the columns lie face down, where a text does not mark them as we do."""

import re
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.errors import quote
from paciencia.importers.boards.reading import Columns, Context, Question, could_be_column
from paciencia.messages import Message

_IN_SQUARE_BRACKETS: Final = re.compile(r"\[.*")
_IN_SMALL_LETTERS: Final = re.compile(r"(?:10|\w)[cdhs]")
_BRACKETS_PASSED_OVER: Final = Message(
    "brackets", "The square brackets are passed over. Write <5H> for a card that is face down."
)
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


def with_hidden_cards(columns: Columns, context: Context, *, is_undealt: bool) -> Columns:
    for style in (_IN_SQUARE_BRACKETS, _IN_SMALL_LETTERS):
        columns = _marked_by(style, columns, context)
    if _is_top_first(columns):
        context.note(Message("top-first", "Each column is taken to begin with its top card."))
        columns = [column[::-1] for column in columns]
    if is_undealt and _lacks_marks(columns, context) and context.ask(_DOWN_OR_UP) == "new-deal":
        return [[it._replace(is_down=True) for it in cards[:-1]] + cards[-1:] for cards in columns]
    return columns


def _marked_by(style: re.Pattern[str], columns: Columns, context: Context) -> Columns:
    """A style that only some cards have may say that they are face down, or the opposite."""
    named = [it for column in columns for it in column if not it.is_down and it.card != UNKNOWN]
    styled = [entry for entry in named if style.fullmatch(entry.spelling)]
    if len(styled) in (0, len(named)):
        return columns
    as_down = {entry: entry._replace(is_down=True) for entry in styled}
    turned = [[as_down.get(entry, entry) for entry in column] for column in columns]
    text = quote(styled[0].spelling)
    if all(map(could_be_column, turned)):
        question = Question(
            Message("ask-style", "Which way up are cards written like %(text)s?", text=text),
            {"styled-down": Message("down", "Face down"), "styled-up": Message("up", "Face up")},
            "styled-down",
            Message("style", "Cards written like %(text)s are taken to be face down.", text=text),
        )
        return turned if context.ask(question) == "styled-down" else columns
    if style is _IN_SQUARE_BRACKETS:  # Small letters here and there are only careless typing.
        context.note(_BRACKETS_PASSED_OVER)
    return columns


def _is_top_first(columns: Columns) -> bool:
    """Face-down cards at the wrong end of every column show that the top cards were put first."""
    marked = [column for column in columns if any(entry.is_down for entry in column)]
    return len(marked) > 1 and all(it[-1].is_down and not it[0].is_down for it in marked)


def _lacks_marks(columns: Columns, context: Context) -> bool:
    """A new deal is often written without them, or with only a few cards unknown."""
    down = [entry.card for column in columns for entry in column if entry.is_down]
    is_new = sorted(map(len, columns)) == sorted(context.heights)
    return is_new and set(down) <= {UNKNOWN} and 2 * len(down) < sum(context.new_deal.face_down)
