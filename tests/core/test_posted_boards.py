"""Boards as players post them: never read as another board than the one meant."""

import pickle
import random
import re
import textwrap
from itertools import accumulate, pairwise, zip_longest

import pytest

from paciencia.deals import deal
from paciencia.importers import import_board, import_legal_moves, read_any_board
from paciencia.notation import NotationError, read_board, read_moves, write_board
from paciencia.notation.piles import write_json
from paciencia.rules import VARIANTS, Position, wins
from paciencia.rules.unknown import as_seen, count_unknown
from tests.support.boards import after, posted

SPIDER, KLONDIKE, FREECELL = (VARIANTS[it] for it in ("spider-4", "klondike-3", "freecell"))
MEANT = read_board(SPIDER, posted("rows.expected.txt"))
STOCK, COLUMNS = posted("rows.expected.txt").split("\n", 1)
ROWS = posted("rows-short-last-row.txt").split("Stock")[0]
DEALS = "\n".join(textwrap.wrap(STOCK.removeprefix("Stock: "), 29))
SEEN = as_seen(deal(KLONDIKE, 1))


def told(reading):
    return [note.code for note in reading.notes]


def laid_out(position, gap=None, between=" ", *, rows=True):
    """The other piles, and then the table with no labels."""
    lines = write_board(position).splitlines()
    table = [line.split()[1:] for line in lines if line.startswith(":")]
    others = lines[: -len(table)]
    width = max(len(word) for column in table for word in column) if between == " " else 0
    if rows:
        table = [[it for it in row if it is not None] for row in zip_longest(*table, fillvalue=gap)]
    lines = [between.join(it.ljust(width * (gap == "")) for it in line) for line in table]
    return "\n".join(others + [line.rstrip(" ") for line in lines]) + "\n"


AS_IN_ROWS = ["rows", "short-row", "taken-as-face-down"]
SPIDERS = {
    "a short last row": (posted("rows-short-last-row.txt"), AS_IN_ROWS),
    "a short first row": (
        "\n".join(
            [STOCK, *re.sub("- . ?", "", posted("rows-stock-in-five-lines.txt")).split("\n")[:6]]
        ),
        AS_IN_ROWS,
    ),
    "a bare stock": (
        posted("rows-bare-stock.txt"),
        ["lines-passed-over", "taken-as-stock", *AS_IN_ROWS],
    ),
    "a bare stock above": (f"{STOCK[7:]}\n{ROWS}", ["taken-as-stock", *AS_IN_ROWS]),
    "a bare stock in deals": (f"{ROWS}\n{DEALS}", ["taken-as-stock", *AS_IN_ROWS]),
    "a bare stock below columns": (COLUMNS + STOCK[7:], ["taken-as-stock"]),
    "a stock in deals": (posted("rows-stock-in-five-lines.txt"), ["rows", "taken-as-face-down"]),
    "a stock in deals above": (f"Stock:\n{DEALS}\n\n{ROWS}", AS_IN_ROWS),
    "numbered deals": (
        COLUMNS + "".join(f"Deal {n}: {it}\n" for n, it in enumerate(DEALS.splitlines(), 1)),
        [],
    ),
    "a stock with its size": (f"{STOCK.replace(':', ' (50 cards):')}\n{COLUMNS}", []),
    "a quotation": (textwrap.indent(f"{STOCK}\n{COLUMNS}", "> "), []),
    "round brackets": (f"{STOCK}\n{COLUMNS}".replace("<", "(").replace(">", ")"), []),
    "one pair of brackets": (f"{STOCK}\n{COLUMNS}".replace("> <", " "), []),
    "top card first": (
        "\n".join([STOCK, *(" ".join(it.split()[:0:-1]) for it in COLUMNS.splitlines())]),
        ["top-first"],
    ),
}


@pytest.mark.parametrize("form", SPIDERS)
def test_a_spider_deal_is_read_as_meant_and_each_assumption_is_told(form):
    text, notes = SPIDERS[form]
    reading = read_any_board(SPIDER, text)
    assert (reading.position, told(reading)) == (MEANT, notes)


def test_an_assumption_can_be_overruled():
    reading = read_any_board(
        SPIDER, posted("rows-bare-stock.txt"), answers=["stock-backwards", "as-marked"]
    )
    assert reading.position == MEANT.replace(stock=MEANT.stock[::-1], face_down=())
    assert [it.chosen for it in reading.questions] == ["stock-backwards", "long-left", "as-marked"]


@pytest.mark.parametrize("unknown", ["XX", "xx", "?", "??", "##", "<??>", "(?)", "[X]"])
def test_every_spelling_of_an_unknown_card_is_face_down(unknown):
    position = import_board(SPIDER, posted("four-unknown.txt").replace("XX", unknown).encode())
    assert (count_unknown(position), position.face_down) == (4, MEANT.face_down)


DEALT = write_board(after(MEANT, "deal"))
STYLES = {
    "square brackets": DEALT.replace("<", "[").replace(">", "]"),
    "one pair of them": DEALT.replace("> <", " ").replace("<", "[").replace(">", "]"),
    "small letters": re.sub("<(..)>", lambda it: it[1].lower(), DEALT),
}


@pytest.mark.parametrize("style", STYLES)
def test_buried_cards_in_another_style_are_taken_to_be_face_down_and_asked_about(style):
    reading = read_any_board(SPIDER, STYLES[style])
    assert (write_board(reading.position), told(reading)) == (DEALT, ["style"])
    face_up = read_any_board(SPIDER, STYLES[style], answers=["styled-up"])
    assert (face_up.position, face_up.notes) == (reading.position.replace(face_down=()), [])


@pytest.mark.parametrize(
    ("cards", "styled", "notes"),
    [
        (r"\w\w$", r"[\g<0>]", ["brackets"]),
        (r"\b\w\w\b", r"[\g<0>]", []),
        ("KH", "kh", []),
    ],
)
def test_a_style_that_cannot_mean_face_down_turns_no_card_over(cards, styled, notes):
    face_up = after(MEANT, "deal").replace(face_down=())
    reading = read_any_board(SPIDER, re.sub(cards, styled, write_board(face_up), flags=re.M))
    assert (reading.position, told(reading)) == (face_up, notes)


def test_a_few_unknown_cards_do_not_leave_the_rest_of_a_new_deal_face_up():
    text = posted("four-unknown.txt")
    assert import_board(SPIDER, re.sub("[<>]", "", text)) == import_board(SPIDER, text)


@pytest.mark.parametrize("start", [MEANT, MEANT.replace(face_down=())])
def test_a_card_that_has_turned_up_unnamed_reads_back(start):
    position = after(as_seen(start), "deal deal")
    assert read_any_board(SPIDER, write_board(position))[::2] == (position, [])


def test_the_face_up_cards_of_a_new_deal_are_enough():
    reading = read_any_board(SPIDER, " ".join(str(column[-1]) for column in MEANT.columns))
    assert reading.position == as_seen(MEANT)
    assert [question.chosen for question in reading.questions] == ["long-left"]


def test_a_new_deal_with_a_named_card_marked_is_taken_as_marked():
    first, others = COLUMNS.split("\n", 1)
    reading = read_any_board(SPIDER, f"{STOCK}\n{first}\n{re.sub('[<>]', '', others)}")
    assert (reading.position.face_down, reading.notes) == ((5, *[0] * 9), [])


def test_a_bare_stock_that_is_partly_dealt_is_known_beside_marked_columns():
    position = after(MEANT, "deal deal deal deal")
    reading = read_any_board(SPIDER, write_board(position).removeprefix("Stock: "))
    assert (reading.position, told(reading)) == (position, ["taken-as-stock"])


def test_a_bare_line_never_replaces_the_stock_that_is_named():
    with pytest.raises(NotationError, match=r"Line 12: .* this board has 11"):
        import_board(SPIDER, f"{STOCK}\n{COLUMNS}{STOCK[7:]}")


def test_deals_out_of_order_are_refused():
    deals = "".join(f"Deal {5 - n}: {it}\n" for n, it in enumerate(DEALS.splitlines()))
    with pytest.raises(NotationError, match="Line 12: This pile has been given already"):
        import_board(SPIDER, COLUMNS + deals)


def test_finished_suits_are_given_beside_unknown_cards():
    text = "Foundations:" + " S-K" * 7 + "\n?? ?? KS\n9 hidden QS" + "\n-" * 8
    assert read_any_board(VARIANTS["spider-1"], text).position.foundations == (91, 0, 0, 0)


def test_one_suit_needs_only_ranks():
    reading = read_any_board(VARIANTS["spider-1"], posted("ranks-only.txt"))
    assert wins(reading.position, read_moves("2-1x3 3-1 4-1 5-1"))
    assert (reading.suits, reading.notes) == ({"C": "S"}, [])
    lines = posted("ranks-only.txt").replace("K Q J 10 9 8 7", "(K) QJT987").splitlines()
    marked = "".join(f"{number}: {line}\n" for number, line in enumerate(lines, 1))
    position = import_board(VARIANTS["spider-1"], marked)
    assert position == reading.position.replace(face_down=(1, *[0] * 9))


def test_a_slip_among_ranks_is_named():
    with pytest.raises(NotationError, match="Line 2: 'S' is not a card"):
        import_board(VARIANTS["spider-1"], posted("ranks-only.txt").replace("5", "S"))


def test_posted_moves():
    spaced = import_legal_moves(MEANT, posted("moves-spaced.txt"))
    assert (len(spaced), wins(MEANT, spaced)) == (148, True)
    assert import_legal_moves(MEANT, posted("moves-letters.txt")) == spaced[:5]
    in_letters = [
        "deal" if it.is_deal else f"{chr(97 + it.source)}{chr(97 + it.target)}" for it in spaced
    ]
    assert wins(MEANT, import_legal_moves(MEANT, " ".join(in_letters)))


TOPS = ["QH", "10S", "5C", "4C", "3C", "AH", "AS"]
KLONDIKES = {
    "counted": "".join(f"Pile {n + 1}: {n} face down, {it}\n" for n, it in enumerate(TOPS)),
    "question marks": "".join("? " * n + it + "\n" for n, it in enumerate(TOPS)),
    "a counted stock": "Stock: 24 cards\n" + laid_out(SEEN, rows=False).split("\n", 1)[1],
    "one mark for the stock": "Deck: ?\n" + laid_out(SEEN, rows=False).split("\n", 1)[1],
    "a number for the stock": "Stock: 24\n" + laid_out(SEEN, rows=False).split("\n", 1)[1],
    "only what shows": " ".join(TOPS),
    "a triangle": laid_out(SEEN, "").replace("<??>", "##").replace("    ", "  "),
    "a triangle closed up": laid_out(SEEN).replace("<??>", "##"),
}


@pytest.mark.parametrize("form", KLONDIKES)
def test_klondike_as_its_player_sees_it(form):
    assert read_any_board(KLONDIKE, KLONDIKES[form]).position == SEEN


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
@pytest.mark.parametrize("variant", [FREECELL, KLONDIKE], ids=lambda it: it.id)
def test_a_new_deal_in_rows_needs_no_marks(variant, ending):
    text = re.sub("[<>]", "", laid_out(deal(variant, 1))) + ending
    assert import_board(variant, text) == deal(variant, 1)


def test_our_own_json_is_read_as_the_game_that_it_names():
    assert import_board(KLONDIKE, write_json(SEEN).encode("utf-16")) == SEEN
    with pytest.raises(NotationError, match="a board of Klondike"):
        import_board(FREECELL, write_json(SEEN))


def test_rows_that_were_closed_up_over_an_empty_column_are_not_taken_for_columns():
    cards = [str(card) for column in deal(FREECELL, 1).columns for card in column]
    rows = [" ".join(cards[at : at + 7]) for at in range(0, 35, 7)]
    home = "Cells: " + " ".join(cards[48:])
    text = "\n".join([home, *rows, *(" ".join(cards[a:b]) for a, b in pairwise((35, 41, 46, 48)))])
    with pytest.raises(NotationError, match="could be columns or rows"):
        import_board(FREECELL, text)


def test_the_lower_rows_of_a_game_that_is_all_dealt_are_not_taken_for_a_stock():
    cards = sorted(card for pile in MEANT.piles for card in pile)
    ends = list(accumulate((9, 15, 12, 12, 15, 12, 8, 4, 2, 15), initial=0))
    position = Position.of(SPIDER, [tuple(cards[a:b]) for a, b in pairwise(ends)])
    assert import_board(SPIDER, laid_out(position, "")) == position


def test_a_short_row_is_not_put_where_it_leaves_a_column_face_down():
    text = ("## " * 10 + "\n") * 4 + "## 9C 9S ## 6C QC ## AC 2C 4C\n5C AD QD AH"
    with pytest.raises(NotationError, match="Line 6: This row has 4 cards for 10 columns"):
        import_board(SPIDER, text)


def test_cells_keep_their_places():
    position = after(deal(FREECELL, 1), "1-c2 2-c4")
    table = write_board(position).split("\n", 1)[1]
    for cells in ("Free cells: -, 6S, -, 9C", "Cells,,6S,,9C,,,", "FC: [] 6S (empty) 9C"):
        assert import_board(FREECELL, f"{cells}\n{table}") == position


LAYOUTS = {
    "columns": {"rows": False},
    "dashes": {"gap": "-"},
    "spaces": {"gap": ""},
    "tabs": {"gap": "", "between": "\t"},
    "closed up": {},
}


@pytest.mark.parametrize("game", ["spanish-patience", "spider-2", "klondike-1", "freecell"])
def test_in_any_layout_a_position_is_read_as_meant_or_refused(game):
    chance, variant, refused = random.Random(2), VARIANTS[game], dict.fromkeys(LAYOUTS, 0)
    for number in range(1, 6):
        position = deal(variant, number)
        for _ in range(5):
            for name, layout in LAYOUTS.items():
                try:
                    text = laid_out(position, **layout)
                    assert read_any_board(variant, text).position == position, text
                except NotationError:
                    refused[name] += 1
            for _ in range(9):
                if moves := position.legal_moves():
                    position = position.play(chance.choice(moves))
    assert refused["dashes"] == refused["tabs"] == 0
    assert refused["columns"] <= 2


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(100_000), "is-image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "is-image"),
        (b"RIFF\n\0\0\0WEBPVP8 ", "is-image"),
        (b"\0\0\0\x18ftypheic", "is-image"),
        (b"%PDF-1.7", "is-document"),
        (b"PK\3\4\x14\0", "is-document"),
        *[(pickle.dumps("PySolFC", protocol), "is-pysol-game") for protocol in (1, 2, 5)],
        ('<?xml version="1.0"?>\n<kpat-game game-type="spider">', "is-saved-game"),
        ("https://example.org/board.png\n", "is-link"),
        ("Game #11982", "is-number"),
    ],
    ids=lambda it: it if isinstance(it, str) and it.startswith("is-") else "",
)
def test_what_is_no_board_is_named(data, code):
    with pytest.raises(NotationError) as refusal:
        import_board(SPIDER, data)
    assert refusal.value.message.code == code
