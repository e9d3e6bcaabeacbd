"""`paciencia deal`."""

import click

from paciencia import deals
from paciencia.cli.parameters import DEAL_NUMBER, VARIANT_HELP, variant_argument
from paciencia.notation import write_board
from paciencia.rules import Variant


@click.command(epilog=VARIANT_HELP)
@variant_argument
@click.argument("number", type=DEAL_NUMBER)
def deal(variant: Variant, number: int) -> None:
    """Print the board of a deal number."""
    click.echo(write_board(deals.deal(variant, number)), nl=False)
