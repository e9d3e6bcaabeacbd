"""Boards as text: ours, other programs', and people's."""

import json
import random
import re
import textwrap
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paciencia.cards import CARDS_BY_CODE
from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.notation import NotationError, write_board
from paciencia.rules import VARIANTS
from tests.support.boards import after, run

SPANISH, SPIDER = VARIANTS["spanish-patience"], VARIANTS["spider-4"]
FRESH, FRESH_SPIDER = deal(SPANISH, 1), deal(SPIDER, 1)
STARTED = after(FRESH, "1-f 5-f")
TEXT, SPIDER_TEXT = write_board(STARTED), write_board(FRESH_SPIDER)
HOME, COLUMNS = TEXT.split("\n", 1)
BARE = TEXT.replace("\n: ", "\n")
LAST_SUIT = f": {run('S', low='2')}\n: AS\n" + ":\n" * 8
ENDGAME = "Foundations: C-K D-K H-T S-J\n:\n: KH QS\n:\n:\n: JH KS QH\n" + ":\n" * 8
CARD = r"\b([A2-9TJQK])([CDHS])\b"
SYMBOLS = dict(zip("CDHS", "\u2663\u2666\u2665\u2660", strict=True))


def read(variant, text):
    notes = []
    return import_board(variant, text, notes.append), [*map(str, notes)]


def spelled(form):
    return re.sub(CARD, lambda it: form.format(*it.groups(), SYMBOLS[it[2]]), TEXT)


def labelled(form, first=1, order=1):
    lines = [form.format(n) + it[1:] for n, it in enumerate(COLUMNS.splitlines(), first)]
    return "\n".join([HOME, *lines[::order]])


def in_rows(position, between=" ", gap=None):
    lines = write_board(position).splitlines()
    columns = [line.split()[1:] for line in lines if line.startswith(":")]
    rows = [[it for it in row if it is not None] for row in zip_longest(*columns, fillvalue=gap)]
    return "\n".join([*lines[: -len(columns)], *map(between.join, rows)])


def as_solvitaire(position, **more):
    def word(card, is_down=False):
        rank = {1: "A", 11: "J", 12: "Q", 13: "K"}.get(card.rank, card.rank)
        return f"{rank}{card.suit.lower() if is_down else card.suit}"

    columns = zip(position.columns, position.face_down, strict=True)
    piles = [[word(card, at < down) for at, card in enumerate(cards)] for cards, down in columns]
    stock = {"stock": [word(card) for card in reversed(position.stock)]} if position.stock else {}
    return json.dumps({"tableau piles": piles, **stock, **more}, indent=1)


def test_foundations_are_written_once_a_card_is_home():
    assert write_board(FRESH).startswith(": 6H JH 5C AD\n")
    assert TEXT.startswith("Foundations: C-0 D-A H-0 S-A\n: 6H JH 5C\n")


def test_spiders_finished_suits_follow_from_the_absent_cards():
    position, notes = read(SPIDER, LAST_SUIT)
    assert (position.foundations, notes) == ((26, 26, 26, 13), [])
    assert write_board(position) == LAST_SUIT


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_any_position_reads_back_by_the_short_cut_and_by_the_long_way(variant):
    chance, position = random.Random(1), deal(variant, 7)
    for _ in range(12):
        text = write_board(position)
        assert read(variant, text) == (import_board(variant, text), []) == (position, [])
        for _ in range(5):
            if moves := position.legal_moves():
                position = position.play(chance.choice(moves))


TYPED = {
    "lower case": TEXT.lower(),
    "10 and 1": TEXT.replace("T", "10").replace("A", "1"),
    "symbols": spelled("{0}{2}"),
    "emoji": spelled("{0}{2}\ufe0f"),
    "in bold": spelled("**{0}{2}**"),
    "suit first": spelled("{2}{0}"),
    "suit apart": spelled("{0} {2}").replace("\n: ", "\n"),
    "run together": HOME + "\n" + COLUMNS.replace(" ", ""),
    "dashes between": HOME + "\n" + re.sub(r"(?<=\w) ", "-", COLUMNS),
    "slashes between": HOME + "\n" + re.sub(r"(?<=\w) ", "/", COLUMNS),
    "in words": re.sub(CARD, lambda it: CARDS_BY_CODE[it[0]].name + ",", TEXT),
    "in words, bare": re.sub(CARD, lambda it: CARDS_BY_CODE[it[0]].name, BARE),
    "a card's own character": TEXT.replace("QD", "\U0001f0cd").replace("JH", "\U0001f0bb"),
    "commas": TEXT.replace(" ", ", "),
    "semicolons": BARE.replace(" ", ";"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "tabs and blank lines": TEXT.replace(" ", "\t").replace("\n", " \r\n\r\n"),
    "blank lines around": f"\n\n{BARE}\n\n",
    "old Mac line ends": TEXT.replace("\n", "\r").rstrip(),
    "doubled returns": BARE.replace("\n", "\r\r\n"),
    "a spreadsheet": "".join(f'"{it}",,\n' for it in BARE.replace(" ", '","').splitlines()),
    "colour codes": spelled("\x1b[1;31m{0}{2}\x1b[0m"),
    "our terminal's": labelled("{:>2}:").replace("T", "10").replace(" ", "  "),
    "a code block": f"```\n{TEXT}```",
    "comments": "# mine\n" + TEXT.replace("5C", "5C # stuck"),
    "numbered": labelled("{}:"),
    "numbered with stops": labelled("{}."),
    "C1": labelled("C{}:"),
    "lettered": re.sub(r"(?m)^(\d+)", lambda it: chr(96 + int(it[1])), labelled("{})")),
    "under headings": "Foundations\nAD AS\n\n**Tableau:**\n" + BARE.split("\n", 1)[1],
    "numbered barely": labelled("{}").replace("A", "1"),
    "named and out of order": labelled("Column {}:", order=-1),
    "foundations as cards": "Foundations: AD, A\u2660\n" + COLUMNS,
    "foundations by suit": "Home: diamonds: A, spades: A, hearts: none\n" + COLUMNS,
    "foundations by another name": TEXT.replace("Foundations", "Goals"),
    "foundations last": COLUMNS + "Home: D1 S1",
    "fc-solve": "-=-=-=-\n\nFoundations: H-0 C-0 D-A S-A \nFreecells:    \n" + COLUMNS + "\n\n====",
    "PySolFC": BARE.replace(HOME, "Founds: S-A D-A\nFC: - -"),
    "Solvitaire": as_solvitaire(STARTED, foundations=["AD", "1s"]),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": spelled("{0}{2}").encode("utf-16"),
    "UTF-16 unmarked": spelled("{0}{2}").encode("utf-16-be"),
    "UTF-16 unmarked, with emoji": spelled("{0}{2}\ufe0f").encode("utf-16-le"),
    "UTF-32": TEXT.encode("utf-32"),
    "Windows dashes": TEXT.replace("-", "\u2013").encode("cp1252"),
    "Windows code page": TEXT.replace(" ", "\xa0").encode("cp1252"),
}


@pytest.mark.parametrize("form", TYPED)
def test_a_board_as_people_type_or_save_it_reads_the_same(form):
    assert read(SPANISH, TYPED[form]) == (STARTED, [])


def test_a_stock_line_may_be_wrapped():
    stock, columns = SPIDER_TEXT.split("\n", 1)
    wrapped = textwrap.fill(stock, 72)
    for text in (f"{wrapped}\n{columns}", f"{columns}\n{wrapped}"):
        assert read(SPIDER, text) == (FRESH_SPIDER, [])


def test_solvitaire_hides_cards_by_letter_case_only_in_spider():
    assert read(SPIDER, as_solvitaire(FRESH_SPIDER)) == (FRESH_SPIDER, [])
    assert read(SPANISH, as_solvitaire(FRESH).lower().replace("]\n ]", "],],")) == (FRESH, [])


ENDING = import_board(SPANISH, ENDGAME)
ONE_SUIT, TWO_SUITS = deal(VARIANTS["spider-1"], 1), deal(VARIANTS["spider-2"], 1)
RULER = " ".join(map(str, range(1, 14)))
INFERRED = {
    "no foundations": (STARTED, COLUMNS, ["what is absent is home: AD and AS"]),
    "a title": (STARTED, f"As dealt: game 7\n\n{TEXT}", ["Line 1, 'As dealt: game 7', is passed"]),
    "words around": (STARTED, f"Deal #1\n{BARE}Thanks!", ["Lines 1 and 16 are passed over"]),
    "numbered from 0": (STARTED, labelled("Stack {}:", first=0), ["numbered from 0"]),
    "PySolFC's empty columns": (
        ENDING,
        re.sub("(?m)^: ?", "", ENDGAME),
        ["empty column: columns 1, 3, 4, 6, 7 and 6 more"],
    ),
    "rows": (FRESH, in_rows(FRESH), ["The lines are read as rows"]),
    "rows with a ruler": (FRESH, f"{RULER}\n\n" + in_rows(FRESH, "\t"), ["as rows"]),
    "rows under a ruler in another order": (
        FRESH,
        "\n".join(",".join(it.split()[::-1]) for it in [RULER, *in_rows(FRESH).splitlines()]),
        ["as rows"],
    ),
    "rows in a frame": (FRESH, re.sub("(?m)^|$", "|", in_rows(FRESH, " | ")), ["as rows"]),
    "rows with dashes": (STARTED, in_rows(STARTED, gap="-"), ["as rows"]),
    "rows with empty cells": (ENDING, in_rows(ENDING, ",", gap=""), ["as rows"]),
    "Spider's rows": (FRESH_SPIDER, in_rows(FRESH_SPIDER), ["as rows"]),
    "Spider's rows unmarked": (
        FRESH_SPIDER,
        re.sub("[<>]", "", in_rows(FRESH_SPIDER, gap="-")),
        ["as rows", "taken to be face down"],
    ),
    "Spider's columns unmarked": (
        FRESH_SPIDER,
        re.sub("[<>]", "", SPIDER_TEXT),
        ["taken to be face down"],
    ),
    "one suit in spades": (
        ONE_SUIT,
        write_board(ONE_SUIT).replace("C", "S"),
        ["spades become clubs"],
    ),
    "two suits in spades and diamonds": (
        TWO_SUITS,
        write_board(TWO_SUITS).replace("C", "S").replace("H", "D"),
        ["spades become clubs and diamonds become hearts"],
    ),
    "more JSON": (FRESH, as_solvitaire(FRESH, seed=1, waste=[]), ["passed over: 'seed'"]),
    "JSON under a title": (FRESH, "My game\n" + as_solvitaire(FRESH), ["outside the JSON"]),
}


@pytest.mark.parametrize("form", INFERRED)
def test_whatever_is_inferred_is_told(form):
    expected, text, told = INFERRED[form]
    position, notes = read(expected.variant, text)
    assert position == expected
    assert len(notes) == len(told), notes
    assert all(part in note for part, note in zip(told, notes, strict=True)), notes


def test_kings_that_have_not_sunk_stay_where_they_are_written():
    position, (note,) = read(SPANISH, write_board(FRESH).replace("KC 6S TH AH", "6S TH AH KC"))
    assert str(position.columns[3][-1]) == "KC"
    assert "with KC on lower cards" in note


FOUR_RUNS = "".join(run(suit) + "\n" for suit in "CDHS")
WRONG = [
    (SPANISH, "", "There is no board here"),
    (SPANISH, "Hello there", "Line 1: 'HELLO' is not a card"),
    (SPANISH, b"\x7fELF\2\1\1\0\0\0\3\0>\0\1", "not plain text"),
    (SPANISH, TEXT + " " * 70_000, "the limit is 65536 bytes"),
    (SPANISH, TEXT + "\n" * 1000, "the limit is 1000 lines"),
    (SPANISH, "99 cards " * 7000, "the limit is 3000 words"),
    (SPANISH, TEXT + ":\n", "Line 15: .* this board has 14"),
    (SPANISH, TEXT.rsplit(":", 1)[0], "this board has 12. Write a bare colon"),
    (SPANISH, TEXT.replace("7D", "7H"), r"^Lines 9 and 1\d: 7H appears twice and 7D is missing\.$"),
    (SPANISH, write_board(FRESH).replace("AH", "AD"), "AD appears twice and AH is missing"),
    (SPANISH, TEXT.replace("AH", ""), r"^AH is missing\.$"),
    (SPANISH, BARE.replace("JH", "JX"), "Line 2: 'JX' is not a card"),
    (SPANISH, BARE.replace("\n9C", "\nnext part\n9C"), "Line 4: 'NEXT' is not a card"),
    (SPANISH, ": nothing here\n" + COLUMNS, "Line 1: 'NOTHING' is not a card"),
    (SPANISH, TEXT.replace("D-A", "D-2"), r"Lines 1 and \d+: 2D appears twice"),
    (SPANISH, TEXT.replace("D-A", "X-A"), "Line 1: 'X-A' is not a foundation"),
    (SPANISH, TEXT.replace("C-0", "D-0"), "Line 1: The foundation of diamonds is given twice"),
    (SPANISH, TEXT + "Foundations: C-0", "Line 15: .* given already, on line 1"),
    (SPANISH, TEXT.replace("6H", "<6H>"), "Line 2: .* no face-down cards"),
    (SPANISH, "Stock: 6H\n" + TEXT.replace("6H", ""), "Line 1: .* has no stock"),
    (SPANISH, "Freecells: 6H\n" + TEXT.replace("6H", ""), "Line 1: .* has no free cells"),
    (SPANISH, labelled("{}:").replace("\n3:", "\n2:"), "Line 4: Column 2 is given twice"),
    (SPANISH, labelled("{}:").replace("\n3:", "\n"), "Line 4: This column has no number"),
    (SPANISH, labelled("{}:").replace("\n3:", "\n14:"), "Line 4: There is no column 14"),
    (SPANISH, labelled("{}:").rsplit("\n", 1)[0], "Column 13 is not given"),
    (SPANISH, in_rows(FRESH).replace("JH ", ""), "Line 2: This row has 12 cards for 13 columns"),
    (SPANISH, in_rows(FRESH).replace("6H ", ""), "Line 1: This row has 12 cards for 13 columns"),
    (SPANISH, in_rows(FRESH).replace("JH", "-"), "Line 3: 5C lies below a gap"),
    (SPANISH, in_rows(STARTED), "Line 5: .* Write a dash where a column has none"),
    (SPANISH, in_rows(FRESH).split("\n")[0], "more cards are wrong. .* read as rows"),
    (SPANISH, re.sub("(?m) ..$", "", in_rows(FRESH)), "If the lines are rows, each needs 13"),
    (SPANISH, FOUR_RUNS + "\n" * 9, "could be columns or rows"),
    (SPANISH, "\n\n" + re.sub("(?m)^: ?", "", ENDGAME.split("\n", 1)[1]), "Write a bare colon"),
    (SPANISH, as_solvitaire(FRESH)[:-9], r"Line \d+: This is not valid JSON"),
    (SPANISH, as_solvitaire(FRESH).replace("JH", "JX"), "Pile 1: 'JX' is not a card"),
    (SPANISH, as_solvitaire(FRESH).replace("JH", "JH 5C"), "Pile 1: 'JH 5C' is not a card"),
    (SPANISH, as_solvitaire(FRESH).replace("JH", "JH or"), "Pile 1: 'JH or' is not a card"),
    (SPANISH, as_solvitaire(FRESH).replace("7D", "7H"), r"Piles 8 and \d+: 7H appears twice"),
    (SPANISH, as_solvitaire(FRESH, waste=["AS"]), 'has no "waste"'),
    (SPANISH, '{"tableau piles": [[1]]}', "Pile 1: This must be a list of cards"),
    (SPANISH, '{"stock": [], "Stock": []}', "given twice"),
    (SPANISH, '{"piles": []}', 'no list of "tableau piles"'),
    (SPANISH, '{"a":' + "[" * 60_000, "nested too deeply"),
    (ONE_SUIT.variant, SPIDER_TEXT, "not in this game's pack"),
    (ONE_SUIT.variant, LAST_SUIT.replace("7S", "7C"), "7C is not in .* and 7S is missing"),
    (SPANISH, TEXT.replace("6H", "??"), "Line 2: .* hides no cards"),
    (SPIDER, SPIDER_TEXT.replace("<3D>", "?? ??", 1), "has 104 cards, and this board has 105"),
    (SPIDER, SPIDER_TEXT.replace("<3D>", "(3D", 1), "Line 2: '<' is not a card"),
    (SPIDER, SPIDER_TEXT.replace("\n: ", "\n").removeprefix("Stock: QH"), 'begin it with "Stock:"'),
    (SPIDER, SPIDER_TEXT.replace("Stock:", "Stock: 50"), "Line 1: '50' is not a card"),
    (SPIDER, LAST_SUIT.replace("AS", "<AS>"), "Line 2: The top card of column 2 is face down"),
    (SPIDER, LAST_SUIT.replace("QS", "<QS>"), "Line 1: A face-down card lies on a face-up one"),
    (SPIDER, LAST_SUIT.replace("2S\n: AS", "2S AS\n:"), "Column 1 holds a finished suit"),
    (SPIDER, LAST_SUIT.replace(": AS", ":"), r"^AS is missing\.$"),
    (SPIDER, LAST_SUIT.replace("7S", "7H"), "7H appears 3 times .* counts the finished suits"),
    (SPIDER, SPIDER_TEXT.split("\n", 1)[1], "^There is no Stock line, and 50 cards are absent"),
    (SPIDER, "Stock: AS\n" + LAST_SUIT.replace(": AS", ":"), "Line 1: .* dealt ten at a time"),
]


@pytest.mark.parametrize(("variant", "text", "message"), WRONG, ids=[it[2] for it in WRONG])
def test_a_wrong_board_is_refused_with_the_line_and_the_cause(variant, text, message):
    with pytest.raises(NotationError, match=message):
        import_board(variant, text)


SAMPLES = [(SPANISH, text) for text in TYPED.values() if isinstance(text, str)]
SAMPLES += [(position.variant, text) for position, text, _ in INFERRED.values()]
SAMPLES += [(SPIDER, SPIDER_TEXT), (SPIDER, as_solvitaire(FRESH_SPIDER))]
PIECES = st.sampled_from([*':<>()?/-,.#"[]{}\n\t 017AKHS', "Stock:", "Foundations:", "10", "7H"])
DAMAGE = st.tuples(st.floats(0, 1), st.integers(0, 9), st.lists(PIECES | st.text(max_size=2)))


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.lists(DAMAGE, min_size=1, max_size=3))
def test_a_damaged_board_is_read_or_refused_and_never_crashes(sample, damages):
    variant, text = sample
    for where, length, pieces in damages:
        at = int(where * len(text))
        text = text[:at] + "".join(pieces) + text[at + length :]
    try:
        position = import_board(variant, text)
    except NotationError:
        return
    assert read(variant, text)[0] == import_board(variant, write_board(position)) == position


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.binary() | st.text())
def test_noise_is_refused(noise):
    with pytest.raises(NotationError):
        import_board(SPANISH, noise)
