"""`paciencia deal`."""

import click

from paciencia import deals
from paciencia.cli.parameters import DEAL_NUMBER, VARIANT_HELP, examples, variant_argument
from paciencia.cli.terminal import show_board
from paciencia.notation.piles import write_json
from paciencia.rules import Variant, unknown


@click.command(
    epilog=examples("deal spider-4 10957", "deal klondike-3 7 --as-seen > board.txt") + VARIANT_HELP
)
@variant_argument
@click.argument("number", type=DEAL_NUMBER)
@click.option("--as-seen", is_flag=True, help="Write ?? for each card that a player cannot see.")
@click.option("--json", "as_json", is_flag=True, help="Print the board as one line of JSON.")
def deal(variant: Variant, number: int, as_seen: bool, as_json: bool) -> None:
    """Print the board of a deal number.

    Each line is a column, from its most buried card to its top. A card in <> is face down.
    """
    position = deals.deal(variant, number)
    if as_seen:
        position = unknown.as_seen(position)
    if as_json:
        click.echo(write_json(position))
    else:
        show_board(position)
