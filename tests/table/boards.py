"""Positions that several tests of the table share."""

from paciencia.deals import deal
from paciencia.notation import read_moves
from paciencia.rules import VARIANTS, positions_along
from tests.support.boards import board, run


def one_from_winning():
    """Spider, won by 2-1."""
    return board("spider-1", run("C", low="2"), "AC", home="KC " * 7)


def fork():
    """Baker's Dozen, won by sending cards home. 2-1 loses: it pins the King over the Ten."""
    return board("bakers-dozen", "KS TS KH", "QS", "JS", "QH JH TH", home="KC KD 9H 9S")


def stuck_spider():
    """Spider with one suit, lost because the 4 in column 3 can never move."""
    moves = read_moves("deal deal 8-3 7-9 1-3 deal 6-1 deal 5-3 10-3 deal")
    return positions_along(deal(VARIANTS["spider-1"], 3), moves)[-1]


def tall_column(variant_id):
    """Thirty cards in column 1, or the nineteen that are the most in Klondike and FreeCell."""
    whole_run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    if variant_id.startswith("klondike"):
        return board(variant_id, f"<2C> <3C> <4C> <5C> <6C> <7C> {whole_run}", stock=24)
    if variant_id == "freecell":
        return board(variant_id, f"2C 3C 4C 5C 6C 7C {whole_run}")
    if variant_id.startswith("spider"):
        hidden = "<AC> <2C> <3C> <4C> <5C> <6C>"
        return board(variant_id, f"{hidden} {run('C', low='2')} {run('C', 'Q')}", "2C", stock=30)
    return board(variant_id, f"{run('H', '6', '2')} {run('C', low='2')} {run('D')}")


def turning_stock(variant_id):
    """Klondike, with seven cards left to draw. Every one of them is needed in its turn."""
    columns = "<KD> <QC> JH", "KS QH", "<KH> QD JS", "KC"
    return board(variant_id, *columns, stock="TS JC JD TH QS TD TC", home="9C 9D 9H 9S")


def long_runs():
    """FreeCell, with one free cell and one empty column: a run of five, and places for it."""
    runs = "9S 8H 7S 6H 5S", "TH", "TC", "9C", ""
    return board("freecell", *runs, cells="KC KD QH", home="2C 2D 2H 2S")
