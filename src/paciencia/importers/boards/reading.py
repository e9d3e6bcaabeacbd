"""What a reader makes of a board, with all that it had to assume on the way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from paciencia.cards import pack
from paciencia.errors import NotationError
from paciencia.importers.boards.suits import OTHER_SUITS
from paciencia.messages import Message
from paciencia.rules import Position, Variant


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

    @property
    def remarks(self) -> list[Message]:
        """The notes that remain for a page which asks the questions and uses the writer's suits."""
        asked = [question.note for question in self.questions]
        return [note for note in self.notes if note not in asked and note.code != OTHER_SUITS]


class AmbiguousBoardError(NotationError):
    """The text is not a board as it was taken, and other answers may make it one."""

    questions: list[Question]


@dataclass
class Context:
    """One attempt at reading a text. A fault within `with` gains its notes and questions."""

    variant: Variant
    answers: Collection[str]
    notes: list[Message] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @cached_property
    def new_deal(self) -> Position:
        """Any one, to tell how high its columns are and what lies face down."""
        return self.variant.rules.lay_out(self.variant, pack(self.variant.rules.suits))

    @cached_property
    def heights(self) -> list[int]:
        """Those of a new deal's columns."""
        return [*map(len, self.new_deal.columns)]

    @cached_property
    def widths(self) -> list[int]:
        """Those of a new deal's rows."""
        return [sum(it > depth for it in self.heights) for depth in range(max(self.heights))]

    @property
    def column_count(self) -> int:
        return len(self.heights)

    def note(self, note: Message) -> None:
        self.notes.append(note)

    def ask(self, question: Question) -> str:
        """The answer, or else the usual choice. Raises `NotationError` if there is neither."""
        answer = next((it for it in question.choices if it in self.answers), None)
        self.questions.append(question._replace(chosen=answer or question.chosen))
        if answer:
            return answer
        if question.chosen is None:
            raise NotationError(question.note or question.text)
        if question.note:
            self.note(question.note)
        return question.chosen

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, fault: BaseException | None, _traceback: object) -> None:
        """The true cause may be what was inferred: that a mistyped column is a title, say."""
        if not isinstance(fault, NotationError):
            return
        message = fault.message.followed_by(*self.notes)
        if not self.questions:
            raise NotationError(message) from None
        error = AmbiguousBoardError(message)
        error.questions = self.questions
        raise error from None
