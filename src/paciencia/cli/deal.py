"""`paciencia deal`."""

import click

from paciencia import deals
from paciencia.cli.parameters import DEAL_NUMBER, VARIANT_HELP, examples, variant_argument
from paciencia.cli.terminal import show_board
from paciencia.rules import Variant


@click.command(
    epilog=examples("deal spider-4 10957", "deal bakers-dozen 7 > board.txt") + VARIANT_HELP
)
@variant_argument
@click.argument("number", type=DEAL_NUMBER)
def deal(variant: Variant, number: int) -> None:
    """Print the board of a deal number.

    Each line is a column, from its most buried card to its top. A card in <> is face down.
    """
    show_board(deals.deal(variant, number))
