import random

import pytest

from paciencia.deals import deal
from paciencia.display import describe
from paciencia.errors import IllegalMoveError, NotationError
from paciencia.game import Game
from paciencia.notation import read_board, read_move, write_board
from paciencia.rules import DEAL, VARIANTS, Ending
from tests.support.boards import after, board, shown, sparse_board

either_draw = pytest.mark.parametrize("game", ["klondike-1", "klondike-3"])


def names(cards):
    return " ".join(map(str, cards))


def scores(start, actions):
    game = Game(start)
    return [game.act(action) or game.score for action in actions.split()]


def test_a_deal_number_gives_the_same_cards_at_either_draw():
    assert deal(VARIANTS["klondike-1"], 7).piles == deal(VARIANTS["klondike-3"], 7).piles


def test_three_are_drawn_one_by_one_and_a_last_draw_takes_what_is_left():
    start = sparse_board("klondike-3", "KS", stock="2C 3C 4C 5C 6C")
    wastes = [names(after(start, "deal " * count).waste) for count in (1, 2, 3)]
    assert wastes == ["2C 3C 4C", "2C 3C 4C 5C 6C", ""]
    assert after(start, "deal deal deal") == start
    assert describe(start, DEAL) == "Draw, to show the 4 of clubs"
    assert describe(after(start, "deal deal"), DEAL) == "Turn the waste over"


@either_draw
def test_undo_across_a_turn_of_the_waste_restores_its_order(game):
    played, path = Game(deal(VARIANTS[game], 1)), []
    for _ in range(27):
        path.append(played.position)
        played.act("deal")
    played = Game.resume(played.start, played.snapshot())
    assert [played.undo() or played.position for _ in path] == path[::-1]


def test_any_upper_part_of_a_run_moves_and_a_card_turns_up():
    start = sparse_board("klondike-1", "<2C> 9S 8H 7S", "9C", "TD")
    assert shown(after(start, "1-2x2"), 2) == "9C 8H 7S"
    assert shown(after(start, "1-3x3"), 1) == "2C"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-2x2", "The 8 of hearts cannot go on the 9 of diamonds: it needs a card of the other"),
        ("1-4", "Only a King can go into an empty column."),
        ("1-3x3", "A face-down card cannot be moved."),
        ("w-2x2", "Only the top card of that pile can move."),
        ("1-c1", "There is no cell 1."),
    ],
)
def test_refusals(move, reason):
    start = sparse_board("klondike-3", "<9S> 8H 7S", "9D", "TD", waste="2C 8S")
    with pytest.raises(IllegalMoveError, match=reason):
        start.play(read_move(move))


def test_a_king_takes_its_run_into_an_empty_column():
    assert shown(after(sparse_board("klondike-1", "<2C> KS QH"), "1-2x2"), 2) == "KS QH"


@either_draw
def test_the_standard_score(game):
    start = sparse_board(game, "<9C> 2H", "3S", "<5D> 8D", "3C", waste="KH 2D", home="AH")
    assert scores(start, "w-2 1-f 3-1 fh-4 undo redo") == [5, 20, 25, 10, 25, 10]
    assert scores(sparse_board(game, "2S", home="AH"), "fh-1 1-f") == [0, 10]


@pytest.mark.parametrize(
    ("game", "after_each_turn"),
    [("klondike-1", [30, 0, 0, 0]), ("klondike-3", [130, 130, 110, 90])],
)
def test_turning_the_waste_over_has_its_price(game, after_each_turn):
    clubs = " ".join(rank + "C" for rank in "KQJT98765432A")
    start = sparse_board(game, "9S", waste=f"5H {clubs}")
    assert scores(start, "w-f " * 13 + "deal deal " * 4)[13::2] == after_each_turn
    turned_again = scores(start, "w-f " * 13 + "deal undo " * 3 + "deal")
    assert turned_again[-2:] == [130, after_each_turn[0]]


@either_draw
def test_no_cycle_of_moves_raises_the_score(game):
    """But for the floor: at 0, a card comes back for nothing, and then earns its 10 again."""
    chance, repeats = random.Random(game), 0
    for number in range(1, 5):
        played = Game(deal(VARIANTS[game], number))
        first_score = {}
        for _ in range(300):
            played.play(chance.choice(played.position.legal_moves()))
            repeats += played.position in first_score
            floor = 10 * sum(played.position.foundations)
            assert played.score <= max(first_score.setdefault(played.position, played.score), floor)
    assert repeats > 100


def test_a_game_is_dead_when_no_pass_through_the_stock_offers_a_move():
    def ending(game, **piles):
        return board(game, "<2D> 9S", filler="KS", **piles).ending

    assert ending("klondike-3", stock="AH 8H 5C 6C") is Ending.DEAD
    assert ending("klondike-1", stock="AH 8H 5C 6C") is None
    # The move comes only in the rest of this pass, or only in the next.
    assert ending("klondike-3", waste="5C", stock="6C 7C 8H 4C") is None
    assert ending("klondike-3", waste="5C 6C 8H 7C", stock="4C") is None
    assert ending("klondike-3") is Ending.STUCK


def test_a_card_that_can_come_back_keeps_a_game_alive():
    assert board("klondike-3", "9S", filler="KS", stock="5C", home="8H").ending is None


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"<7H> TS": "7H TS"}, "face-up cards of column 2 do not descend"),
        ({"6H\n: QH": "6H QH\n:"}, "have 25 cards, but only 24"),
        ({": QH\n": ":\n", "<JD>": "<QH> <JD>"}, "Column 7 has 7 face-down cards"),
    ],
)
def test_a_board_that_cannot_occur_is_refused(changes, reason):
    variant = VARIANTS["klondike-3"]
    text = write_board(deal(variant, 1))
    for old, new in changes.items():
        text = text.replace(old, new)
    with pytest.raises(NotationError, match=reason):
        read_board(variant, text)
