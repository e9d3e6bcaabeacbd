"""Positions that several tests of the table share."""

from tests.support.boards import board, run


def one_from_winning():
    """Spider, won by 2-1."""
    return board("spider-1", run("C", low="2"), "AC", home="KC " * 7)


def fork():
    """Baker's Dozen, won by sending cards home. 2-1 loses: it pins the King over the Ten."""
    return board("bakers-dozen", "KS TS KH", "QS", "JS", "QH JH TH", home="KC KD 9H 9S")


def tall_column(variant_id):
    """Thirty cards in column 1."""
    if variant_id.startswith("spider"):
        hidden = "<AC> <2C> <3C> <4C> <5C> <6C>"
        return board(variant_id, f"{hidden} {run('C', low='2')} {run('C', 'Q')}", "2C", stock=30)
    return board(variant_id, f"{run('H', '6', '2')} {run('C', low='2')} {run('D')}")
