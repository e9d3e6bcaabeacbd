"""Boards in the page's language. These words stand in for the catalogues'."""

import re

import pytest

from paciencia.cards import CARDS_BY_CODE, SUITS
from paciencia.deals import deal
from paciencia.importers import read_any_board, vocabulary_from
from paciencia.notation import NotationError, write_board
from paciencia.rules import VARIANTS
from paciencia.rules.unknown import as_seen

FREECELL = VARIANTS["freecell"]
START = deal(FREECELL, 1)


def language(courts, suits, **others):
    english = vocabulary_from(lambda _, words: words)
    ace, *courts = courts.split("; ")
    ranks = (ace, *english.ranks[1:10], *courts)
    return english._replace(ranks=ranks, suits=tuple(suits.split("; ")), **others)


SPANISH = language(
    "as; J, jota; Q, reina; R, rey", "T, tréboles; D, diamantes; C, corazones; P, picas", of="de"
)
FRENCH = language(
    "as; V, valet; D, dame; R, roi",
    "T, trèfle; K, carreau; C, cœur; P, pique",
    of="de",
    column="colonne",
)
GERMAN = language("Ass; B, Bube; D, Dame; K, König", "Kr, Kreuz; Ka, Karo; H, Herz; P, Pik")


def written(position, words, form, spelling):
    """With the first or the last spelling of each rank and suit."""

    def name(match):
        rank, suit = CARDS_BY_CODE[match[0]]
        listed = words.ranks[rank - 1] if rank in (1, 11, 12, 13) else str(rank)
        names = (it.split(", ")[spelling] for it in (listed, words.suits[SUITS.index(suit)]))
        return form.format(*names)

    return re.sub(r"\b[A2-9TJQK][CDHS]\b", name, write_board(position))


@pytest.mark.parametrize(
    ("words", "form", "spelling"),
    [
        (SPANISH, "{} de {},", -1),
        (SPANISH, "{}{}", 0),
        (FRENCH, "{} de {}", -1),
        (FRENCH, "{}{}", 0),
        (GERMAN, "{1} {0}", -1),
        (GERMAN, "{1}-{0}", -1),
        (GERMAN, "{1}{0}", 0),
    ],
)
def test_cards_are_read_in_the_language_given_and_refused_in_english(words, form, spelling):
    text = written(START, words, form, spelling)
    for typed in (text, text.upper().replace("É", "E").replace("È", "E")):
        assert read_any_board(FREECELL, typed, words)[::2] == (START, [])
    with pytest.raises(NotationError, match=r"Line 1: .* is not a card"):
        read_any_board(FREECELL, text)


@pytest.mark.parametrize("words", [SPANISH, FRENCH, GERMAN])
def test_english_is_read_on_every_page(words):
    assert read_any_board(FREECELL, write_board(START).lower(), words)[::2] == (START, [])


def test_a_slip_is_named_in_the_language_of_the_rest():
    text = written(START, FRENCH, "{}{}", 0).replace("DP", "DZ")
    text = "".join(f"Colonne {n} {line}\n" for n, line in enumerate(text.splitlines(), 1))
    with pytest.raises(NotationError, match="Line 4: 'DZ' is not a card"):
        read_any_board(FREECELL, text, FRENCH)


def test_a_letter_with_two_meanings_goes_by_the_page_and_is_asked_about():
    """C is clubs in English, and hearts in Spanish."""
    variant = VARIANTS["klondike-1"]
    text = "".join(f"{'? ' * depth}{depth + 2}C\n" for depth in range(7))
    own = read_any_board(variant, text, SPANISH)
    english = read_any_board(variant, text, SPANISH, ["english-letters"])
    assert (str(own.position.columns[0][0]), str(english.position.columns[0][0])) == ("2H", "2C")
    assert [question.chosen for question in own.questions] == ["own-letters"]


def test_our_own_form_is_never_taken_for_another_languages():
    position = as_seen(deal(VARIANTS["spider-1"], 1))
    reading = read_any_board(position.variant, write_board(position), SPANISH)
    assert reading == (position, {"C": "C"}, [], [])
