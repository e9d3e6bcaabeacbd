from click.testing import CliRunner

from paciencia.cli import main


def paciencia(words, *more, **options):
    """Runs the command in this process. `more` is for arguments that may hold a space."""
    arguments = [*words.split(), *map(str, more)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
