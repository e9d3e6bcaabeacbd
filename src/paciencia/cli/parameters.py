"""Arguments and options that several commands share. Bad input exits with status 2."""

import textwrap
from collections.abc import Callable
from typing import Final

import click
from click.shell_completion import CompletionItem

from paciencia.deals import read_deal_number
from paciencia.errors import PacienciaError, quote
from paciencia.rules import VARIANTS, find_variant

INTERRUPTED: Final = 130
"""The exit status after Ctrl-C, as shells report it."""
_LONGEST_BUDGET: Final = 7 * 24 * 3600


class BadInput(click.ClickException):
    exit_code = 2


class _Read(click.ParamType[object]):
    """A parameter read by one of our own functions, whose error becomes the message."""

    def __init__(self, name: str, read: Callable[[str], object]) -> None:
        self.name, self._read = name, read

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> object:
        try:
            return self._read(value) if isinstance(value, str) else value
        except PacienciaError as error:
            self.fail(str(error), param, ctx)


class _VariantId(_Read):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem[str]]":
        matches = (variant for variant in VARIANTS.values() if variant.id.startswith(incomplete))
        return [CompletionItem(variant.id, help=variant.name) for variant in matches]


def _read_deals(text: str) -> range:
    first, dash, last = text.replace("\N{EN DASH}", "-").partition("-")
    numbers = range(read_deal_number(first), read_deal_number(last if dash else first) + 1)
    if not numbers:
        raise PacienciaError(f"{quote(text)} runs backwards. Put the lower number first.")
    return numbers


def _read_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds <= _LONGEST_BUDGET:
        raise PacienciaError(f"{quote(text)} is not a time above 0 and up to {_LONGEST_BUDGET} s.")
    return seconds


def examples(*commands: str) -> str:
    """A paragraph for the end of a command's help, which click leaves unwrapped."""
    return "\b\nExamples:\n" + "".join(f"  paciencia {command}\n" for command in commands) + "\n"


DEAL_NUMBER: Final = _Read("number", read_deal_number)
SECONDS: Final = _Read("seconds", _read_seconds)
DEALS: Final = _Read("first-last", _read_deals)
FILE: Final = click.Path(allow_dash=True, readable=False)
"""Left for `reading` to open, which names the file in whatever it has to say."""
VARIANT_HELP: Final = "\b\nVARIANT is one of:\n" + textwrap.fill(
    ", ".join(VARIANTS), 76, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
)

variant_argument = click.argument("variant", type=_VariantId("variant", find_variant))
deal_option = click.option(
    "--deal", "number", type=DEAL_NUMBER, help="Use this deal number instead of a board's file."
)
seconds_option = click.option(
    "--seconds",
    type=SECONDS,
    default="10",
    show_default=True,
    help="CPU time for each board, after which the verdict is unknown.",
)
shortest_option = click.option(
    "--shortest", is_flag=True, help="Spend the rest of that time looking for a shorter line."
)
