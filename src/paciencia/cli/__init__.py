"""The `paciencia` command. Results go to standard output, progress and errors to standard error."""

from difflib import get_close_matches
from importlib import import_module
from typing import Final

import click

from paciencia.cli.parameters import INTERRUPTED, VARIANT_HELP, examples
from paciencia.errors import quote

_COMMANDS: Final = {
    "serve": "serve",
    "deal": "deal",
    "solve": "solve",
    "advise": "advise",
    "check": "check",
    "review": "review",
    "survey": "survey",
    "backup": "backup",
    "restore": "backup",
    "move-to-postgres": "backup",
    "reset-password": "reset_password",
    "staff": "staff",
}
"""Each command's module, which is imported only when it is needed. Help lists them in order."""

_COMPLETION_HELP: Final = """

\b
For completion with Tab, add this to ~/.bashrc (or with zsh_source to ~/.zshrc):
  eval "$(_PACIENCIA_COMPLETE=bash_source paciencia)"
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if (near := get_close_matches(cmd_name, _COMMANDS, 1)) and not ctx.resilient_parsing:
                ctx.fail(f"No such command {quote(cmd_name)}. Did you mean {quote(near[0])}?")
            return None
        module = import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # The reader has all it wants, and click ends quietly.
        except OSError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples(
        "serve",
        "deal spider-4 10957",
        "solve freecell --deal 617",
        "advise klondike-3 board.txt",
        "survey --help",
    )
    + VARIANT_HELP
    + _COMPLETION_HELP,
)
@click.version_option(package_name="paciencia", prog_name="paciencia")
def main() -> None:
    """Klondike, FreeCell, Spider and more: play them, deal them, solve them."""
