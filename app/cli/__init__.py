"""The `wordgames-tui` command. Results go to standard output, and messages to standard error."""

import sys
from importlib import import_module

import click

from app import __version__
from core import Game, GameError, WrongLength
from core.games.listing import titles

# Each command's module is imported only when it runs, so that none pays for another's libraries.
_MODULES_BY_COMMAND = {
    "play": "play",
    "score": "score",
    "suggest": "suggest",
    "solve": "solve",
    "rank": "rank",
    "find": "find",
    "stats": "stats",
    "review": "review",
    "insights": "insights",
    "train": "train",
    "compare": "compare",
    "league": "league",
    "serve": "serve",
    "bot": "bot",
    "export": "export",
    "import": "import_",
}


class _LazyGroup(click.Group):
    """A click group that imports each command only when needed, and prints errors as messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES_BY_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import and return the command with this name, or return None if there is no such one."""
        if cmd_name not in _MODULES_BY_COMMAND:
            return None
        module_name = _MODULES_BY_COMMAND[cmd_name]
        module = import_module(f"{__name__}.{module_name}")
        # The command is the function that has the same name as its module.
        command: click.Command = getattr(module, module_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        """Run the chosen command, and convert its expected errors to click's error messages."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # if it were left to the exit, a closed pipe would print an error
        except GameError as error:
            raise BadInput(_with_advice(error)) from error
        except MemoryError as error:
            raise click.ClickException("there isn't enough memory for this") from error
        except BrokenPipeError:
            raise  # click turns it into a quiet exit
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error
        return result


def _with_advice(error: GameError) -> str:
    """Return an error's message, plus a pointer to --length and --pegs if it is about length."""
    original_error = error.__cause__ or error  # it may have been wrapped to add some context
    if isinstance(original_error, WrongLength):
        return f"{error} (see --length and --pegs)"
    return str(error)


class BadInput(click.ClickException):
    """An error in the player's input, which exits with the same status as a usage error."""

    exit_code = 2


@click.group(
    cls=_LazyGroup,
    help=f"{titles(Game)} in the terminal. Without a command, opens the menu.",
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="wordgames-tui", message="%(prog)s %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        from app.cli.play import open_menu

        open_menu()
