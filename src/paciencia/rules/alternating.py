"""What Klondike and FreeCell share: columns are built down in alternating colours."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Final

from paciencia.cards import Card, card_name
from paciencia.messages import Message
from paciencia.rules.family import Rules
from paciencia.rules.moves import Move
from paciencia.rules.position import Position

_RED: Final = "DH"


def fits(card: Card, onto: Card) -> bool:
    return onto.rank == card.rank + 1 and (onto.suit in _RED) != (card.suit in _RED)


@dataclass(frozen=True)
class AlternatingRules(Rules):
    def goes_on(self, card: Card, onto: Card) -> bool:
        return fits(card, onto)

    def refuse_column(self, position: Position, move: Move) -> Message | None:
        if move.count > 1 and move.count > self.run_length(position, move.source):
            return Message(
                "not-a-run", "Only cards that descend in alternating colours move together."
            )
        card, onto = position.piles[move.source][-move.count], position.piles[move.target]
        if onto and not fits(card, onto[-1]):
            return Message(
                "wrong-colour",
                "The %(card)s cannot go on the %(onto)s: it needs a card of the other colour.",
                card=card_name(card),
                onto=card_name(onto[-1]),
            )
        return self.refuse_run(position, move)

    @abstractmethod
    def refuse_run(self, position: Position, move: Move) -> Message | None:
        """Why a card or a run cannot go to a column, although it is empty or they fit there."""
