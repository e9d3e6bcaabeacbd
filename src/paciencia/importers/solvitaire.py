"""Solvitaire's JSON: piles from the bottom up, and a stock that is dealt from its end."""

from typing import Final

from paciencia.errors import NotationError, Note, quote
from paciencia.importers.locations import in_piles, locating
from paciencia.importers.loose_json import no_list, read_object
from paciencia.importers.text import in_letters, read_card
from paciencia.importers.written import Entry, WrittenBoard
from paciencia.messages import Message
from paciencia.rules import Variant

_PILES: Final = "tableau piles"
_OF_OTHER_GAMES: Final = ("cells", "reserve", "waste", "hole", "sequences", "accordion")


def read_solvitaire(variant: Variant, text: str, note: Note) -> WrittenBoard:
    members = read_object(text)
    if any(map(str.isalnum, text.partition("{")[0] + text.rpartition("}")[2])):
        note(Message("outside-json", "The words outside the JSON are passed over."))
    piles = members.pop(_PILES, None)
    if not isinstance(piles, list):
        raise NotationError(no_list(_PILES))
    # In a game that is all face up, letter case means nothing.
    hides_cards = variant.rules.hides_cards
    board = WrittenBoard(locate=in_piles)
    for number, pile in enumerate(piles, 1):
        with locating(in_piles, number):
            board.columns.append(_entries(pile, number, hides_cards))
    with locating(_in_stock):
        board.stock = _entries(members.pop("stock", []))[::-1]
    if (home := members.pop("foundations", None)) is not None:
        by_suit = isinstance(home, list) and all(isinstance(pile, list) for pile in home)
        with locating(_in_foundations):
            lists = home if isinstance(home, list) and by_suit else [home]
            board.foundations = [entry for pile in lists for entry in _entries(pile)]
    for name in _OF_OTHER_GAMES:
        if members.pop(name, None):
            raise NotationError(
                Message(
                    "no-such-pile", '%(game)s has no "%(pile)s".', game=variant.title, pile=name
                )
            )
    if members:
        keys = [quote(key) for key in list(members)[:6]]
        note(Message("unread-json", "This part of the JSON is passed over: %(keys)s.", keys=keys))
    return board


def _in_stock(fault: Message, _numbers: object) -> Message:
    return Message("in-stock", "The stock: %(fault)s", fault=fault)


def _in_foundations(fault: Message, _numbers: object) -> Message:
    return Message("in-foundations", "The foundations: %(fault)s", fault=fault)


def _entries(pile: object, origin: int = 0, hides_cards: bool = False) -> list[Entry]:
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise NotationError(
            Message("not-cards", 'This must be a list of cards, such as ["KS", "10H"].')
        )
    words = (word.strip() for word in pile)
    return [
        Entry(read_card(in_letters(word)), origin, hides_cards and word[-1].islower())
        for word in words
    ]
