"""Solvitaire's JSON: piles from the bottom up, and a stock that is dealt from its end."""

from typing import Final

from paciencia.errors import NotationError, Note, quote
from paciencia.messages import listed
from paciencia.notation.loose_json import read_object
from paciencia.notation.sheet import Entry, Sheet, fresh_layout
from paciencia.notation.text import errors_at, in_letters, read_card
from paciencia.rules import Variant

_PILES: Final = "tableau piles"
_OF_OTHER_GAMES: Final = ("cells", "reserve", "waste", "hole", "sequences", "accordion")


def read_solvitaire(variant: Variant, text: str, note: Note) -> Sheet:
    members = read_object(text)
    if any(map(str.isalnum, text.partition("{")[0] + text.rpartition("}")[2])):
        note("The words outside the JSON are passed over.")
    piles = members.pop(_PILES, None)
    if not isinstance(piles, list):
        raise NotationError(f'This JSON has no list of "{_PILES}".')
    # In a game that is all face up, letter case means nothing.
    hides_cards = any(fresh_layout(variant).face_down)
    sheet = Sheet(unit="Pile")
    for number, pile in enumerate(piles, 1):
        with errors_at(f"Pile {number}"):
            sheet.columns.append(_entries(pile, number, hides_cards))
    with errors_at("The stock"):
        sheet.stock = _entries(members.pop("stock", []))[::-1]
    if (home := members.pop("foundations", None)) is not None:
        by_suit = isinstance(home, list) and all(isinstance(pile, list) for pile in home)
        with errors_at("The foundations"):
            lists = home if isinstance(home, list) and by_suit else [home]
            sheet.foundations = [entry for pile in lists for entry in _entries(pile)]
    for name in _OF_OTHER_GAMES:
        if members.pop(name, None):
            raise NotationError(f'{variant.name} has no "{name}".')
    if members:
        note(f"This part of the JSON is passed over: {listed(map(quote, list(members)[:6]))}.")
    return sheet


def _entries(pile: object, place: int = 0, hides_cards: bool = False) -> list[Entry]:
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise NotationError('This must be a list of cards, such as ["KS", "10H"].')
    words = (word.strip() for word in pile)
    return [
        Entry(read_card(in_letters(word)), place, hides_cards and word[-1].islower())
        for word in words
    ]
