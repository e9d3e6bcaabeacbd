"""What a family of games must answer, and the answers that most families share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar

from paciencia.cards import KING, Card, card_name
from paciencia.messages import Message
from paciencia.rules.listing import MoveLister
from paciencia.rules.moves import Move
from paciencia.rules.piles import CELLS, FOUNDATION, FOUNDATION_OF, WASTE, Kind, Pile
from paciencia.rules.position import Position, Variant, turned_up

Tally = tuple[int, ...]
"""What a family counts along a game, where its score depends on more than the position."""


@dataclass(frozen=True)
class Rules(ABC):
    """Columns are built down in rank, and foundations up by suit. A family says the rest."""

    family: ClassVar[str]
    """Names the family's own module or folder in the solver, the coach and the browser."""
    hides_cards: ClassVar[bool] = False
    plays_home: ClassVar[bool] = True
    """Whether the player takes cards to the foundations. If not, they leave by themselves."""
    classic_deals: ClassVar[int] = 32000
    """Deal numbers below this are shuffled as Microsoft's FreeCell does."""

    suits: str = "CSHD"
    """The suits of the pack, in the order they have before the shuffle."""
    refill_columns: bool = True
    """Whether cards may go into an emptied column."""

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached, which would go with every position sent to another process."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    # Piles

    @property
    @abstractmethod
    def piles(self) -> tuple[Pile, ...]:
        """In the order in which a keyboard or a screen reader visits them."""

    def piles_of(self, kind: Kind) -> list[Pile]:
        return [pile for pile in self.piles if pile.kind is kind]

    @cached_property
    def column_count(self) -> int:
        return len(self.piles_of(Kind.COLUMN))

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(pile.number for pile in self.piles)

    @cached_property
    def sources(self) -> tuple[int, ...]:
        return tuple(pile.number for pile in self.piles if pile.is_source)

    def declaration(self) -> dict[str, object]:
        return {
            "family": self.family,
            "piles": [pile.declaration() for pile in self.piles],
            "columns": self.column_count,
            "suits": self.suits,
            "classicDeals": self.classic_deals,
            "refillColumns": self.refill_columns,
            "hidesCards": self.hides_cards,
        }

    # Positions

    @abstractmethod
    def lay_out(self, variant: Variant, shuffled: Sequence[Card]) -> Position:
        """Deal a shuffled pack."""

    def flaw(self, position: Position) -> Message | None:
        """Why a board with the right cards in the right piles still cannot occur, if it cannot."""
        return None

    def is_dead(self, position: Position) -> bool:
        """Whether the game is plainly lost, even if moves are left."""
        return False

    def after(self, position: Position, move: Move) -> Position:
        """The position after a move that `refusal` has let through. A family adds its deal."""
        piles, source, target = list(position.piles), move.source, move.target
        cards, face_down = piles[source], position.face_down
        if target == FOUNDATION:
            target = FOUNDATION_OF[cards[-1].suit]
        piles[source] = left = cards[: -move.count]
        piles[target] += cards[-move.count :]
        if source >= 0 and face_down[source] == len(left) > 0:
            face_down = turned_up(face_down, source)
        return Position(position.variant, tuple(piles), face_down)

    def settle(self, position: Position) -> Position:
        """After what happens by itself once unknown cards have been named."""
        return position

    @property
    def relaxed_elsewhere(self) -> Message | None:
        """Follows "cannot be won" on a board from another app, whose rules may be looser."""
        return None

    # Scores

    def tally(self, so_far: Tally, before: Position, move: Move, after: Position) -> Tally:
        """The tally after a move. It is empty at the deal, and Undo restores the one that was."""
        return so_far

    def score(self, position: Position, move_count: int, tally: Tally) -> int | None:
        """The score, in the games that keep one."""
        return None

    # Moves

    def goes_on(self, card: Card, onto: Card) -> bool:
        """Whether a card may be put on the top card of a column. It is always one rank lower."""
        return onto.rank == card.rank + 1

    def runs_on(self, card: Card, under: Card) -> bool:
        """Whether a card and the one under it can move together."""
        return self.goes_on(card, under)

    def opens_column(self, card: Card) -> bool:
        """Whether a card may go into an empty column."""
        return self.refill_columns

    def longest_move(self, position: Position, spare_columns: int) -> int:
        """The most cards that move at once, with so many empty columns besides their target."""
        return KING

    def run_length(self, position: Position, column: int) -> int:
        """How many cards at the top of a column form a run."""
        cards = position.piles[column]
        face_up = len(cards) - position.face_down[column]
        length = min(1, face_up)
        while length < face_up and self.runs_on(cards[-length], cards[-length - 1]):
            length += 1
        return length

    @cached_property
    def lister(self) -> MoveLister:
        return MoveLister(self)

    def refusal(self, position: Position, move: Move) -> Message | None:
        """Why this move cannot be played, in a player's words, or None if it can."""
        source, target, count = move.source, move.target, move.count
        piles, face_down = position.piles, position.face_down
        if 0 <= source < len(face_down):
            if not 1 <= count <= len(piles[source]) - face_down[source]:
                return _refuse_lift(position, move)
        elif move.is_deal:
            return self.refuse_deal(position)
        elif reason := self._refuse_lift_elsewhere(position, move):
            return reason
        card = piles[source][-count]
        if not card.rank or not piles[source][-1].rank:
            return Message("unknown-moved", "An unknown card cannot move until it is named.")
        if target == FOUNDATION:
            return self.refuse_foundation(position, move)
        if not 0 <= target < len(face_down):
            return _refuse_cell(position, move) if target in self.numbers else _no_such_pile(target)
        if target == source:
            return Message("same-column", "The cards are already in that column.")
        onto = piles[target]
        if not onto and not self.refill_columns:
            return Message("no-refill", "An emptied column stays empty in this game.")
        if onto and onto[-1].rank != card.rank + 1:
            return Message(
                "wrong-rank",
                "The %(card)s cannot go on the %(onto)s: it needs a card one rank higher.",
                card=card_name(card),
                onto=card_name(onto[-1]),
            )
        return self.refuse_column(position, move)

    @abstractmethod
    def refuse_column(self, position: Position, move: Move) -> Message | None:
        """Why cards cannot go to a column, although it is empty or ends one rank higher."""

    def refuse_deal(self, position: Position) -> Message | None:
        return Message("no-deal", "This game has no stock to deal from.")

    def refuse_foundation(self, position: Position, move: Move) -> Message | None:
        if move.count > 1:
            return Message("home-singly", "Cards go to a foundation one at a time.")
        card = position.piles[move.source][-1]
        if move.source == FOUNDATION_OF[card.suit]:
            return Message("already-home", "The %(card)s is already home.", card=card_name(card))
        wanted = len(position.piles[FOUNDATION_OF[card.suit]]) + 1
        if card.rank != wanted:
            return Message(
                "too-soon",
                "The %(card)s cannot go home before the %(wanted)s.",
                card=card_name(card),
                wanted=card_name(Card(wanted, card.suit)),
            )
        return None

    def _refuse_lift_elsewhere(self, position: Position, move: Move) -> Message | None:
        if move.source not in self.sources:
            if move.source in FOUNDATION_OF.values():
                return Message("stays-home", "A card that is home stays there.")
            return _no_such_pile(move.source)
        if not position.piles[move.source]:
            return Message("empty-pile", "That pile is empty.")
        if move.count != 1:
            return Message("top-card-only", "Only the top card of that pile can move.")
        return None


def _refuse_lift(position: Position, move: Move) -> Message:
    """Of a move that asks more of a column than its face-up cards."""
    height, column = len(position.piles[move.source]), move.source + 1
    if height == 0:
        return Message("empty-column", "Column %(column)s is empty.", column=column)
    if not 1 <= move.count <= height:
        return Message(
            "too-few",
            "Column %(column)s does not hold %(count)s cards.",
            column=column,
            count=move.count,
        )
    return Message("face-down", "A face-down card cannot be moved.")


def _no_such_pile(number: int) -> Message:
    if number == WASTE:
        return Message("no-waste", "This game has no waste.")
    if number in CELLS:
        return Message("no-cell", "There is no cell %(cell)s.", cell=CELLS.index(number) + 1)
    return Message("no-column", "There is no column %(column)s.", column=number + 1)


def _refuse_cell(position: Position, move: Move) -> Message | None:
    if move.target not in CELLS:
        return Message("not-a-target", "Cards cannot be put there.")
    if move.count > 1 or position.piles[move.target]:
        return Message("cell-full", "A cell holds one card.")
    return None
