"""What the steps of reading hand on, and all that they had to assume on the way."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from paciencia.cards import Card, pack
from paciencia.errors import NotationError
from paciencia.importers.boards.suits import game_in_suits, in_suits, suits_changed
from paciencia.importers.locations import on_lines
from paciencia.messages import Message
from paciencia.rules import Kind, Position, Variant


class Entry(NamedTuple):
    """A card as it was written. On a foundation, the rank 0 says that its suit has none."""

    card: Card
    origin: int = 0
    """The line, or in JSON the pile. 0 where there is neither."""
    is_down: bool = False
    spelling: str = ""


Columns = list[list[Entry]]
Piles = dict[Kind, list[Entry | None]]
"""All but the columns, with None for a gap. Foundations have their top cards, or all of them."""


class Question(NamedTuple):
    """Something that a text leaves open."""

    text: Message
    choices: Mapping[str, Message]
    """By ids that no other question has, so that an answer is just one of those."""
    chosen: str | None = None
    """What is assumed until it is answered. None where no choice is the usual one."""
    note: Message | None = None
    """Says what was assumed, or why nothing could be, to someone who cannot be asked."""


class Reading(NamedTuple):
    position: Position
    suits: Mapping[str, str]
    """The writer's suit for each of the pack's."""
    notes: list[Message]
    questions: list[Question]

    def in_writers_suits(self) -> "Reading":
        """For an answer in those suits, which needs no note on ours."""
        position = in_suits(self.position, game_in_suits(self.position.variant, self.suits))
        notes = [note for note in self.notes if note not in suits_changed(self.suits)]
        return self._replace(position=position, notes=notes)


class AmbiguousBoardError(NotationError):
    """The text is not a board as it was taken, and other answers may make it one."""

    questions: list[Question]


class Context:
    """The game that a text is read for, and what has been noted and asked so far."""

    def __init__(self, variant: Variant, answers: Collection[str]) -> None:
        self.variant, self._answers = variant, answers
        self.notes: list[Message] = []
        self.questions: list[Question] = []
        self.locate = on_lines
        self.new_deal = variant.rules.lay_out(variant, pack(variant.rules.suits))
        # The shape of a new deal: how high its columns are, and how wide its rows.
        self.heights = [*map(len, self.new_deal.columns)]
        self.widths = [sum(it > depth for it in self.heights) for depth in range(max(self.heights))]
        self.column_count = len(self.heights)

    def note(self, note: Message) -> None:
        self.notes.append(note)

    def ask(self, question: Question) -> str:
        """The answer, or else the usual choice. Raises `NotationError` if there is neither."""
        answer = next((it for it in question.choices if it in self._answers), None)
        self.questions.append(question._replace(chosen=answer or question.chosen))
        if answer:
            return answer
        if question.chosen is None:
            raise NotationError(question.note or question.text)
        if question.note:
            self.note(question.note)
        return question.chosen

    def error(self, fault: Message, blamed: Iterable[Entry | None]) -> NotationError:
        """A fault, after the lines on which these cards were written."""
        origins = sorted({entry.origin for entry in blamed if entry and entry.origin})
        return NotationError(self.locate(fault, origins) if origins else fault)

    def explained(self, fault: NotationError) -> NotationError:
        """The true cause may be what was inferred: that a mistyped column is a title, say."""
        message = fault.message.followed_by(*self.notes)
        if not self.questions:
            return NotationError(message)
        error = AmbiguousBoardError(message)
        error.questions = self.questions
        return error


def never_rise(numbers: Iterable[int]) -> bool:
    """As the widths of rows must not, nor whether the cards of a column lie face down."""
    listed = list(numbers)
    return listed == sorted(listed, reverse=True)


def could_be_column(entries: list[Entry]) -> bool:
    """Whether those that are face down lie beneath all the others, and not on top."""
    return never_rise(it.is_down for it in entries) and not (entries and entries[-1].is_down)
