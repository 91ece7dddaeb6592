"""The `wordgames-tui` command. Results go to standard output, and messages to standard error."""

import sys
from importlib import import_module

import click

from app import __version__
from core import GameError, WrongLength

# Each command's module, imported only when it runs, so that none pays for another's libraries.
_COMMANDS = {name: name for name in ("play", "score", "suggest", "solve", "rank", "find", "stats")}
_COMMANDS |= {name: name for name in ("review", "insights", "train", "compare", "serve", "bot")}
_COMMANDS |= {"export": "transfer", "import": "transfer"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # here, where click turns a closed pipe into a quiet exit
        except GameError as error:
            misfit = isinstance(error.__cause__ or error, WrongLength)
            raise BadInput(
                f"{error} (see --length and --pegs)" if misfit else str(error)
            ) from error
        except MemoryError as error:
            raise click.ClickException("there isn't enough memory for this") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error
        return result


class BadInput(click.ClickException):
    exit_code = 2


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="wordgames-tui", message="%(prog)s %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Wordle, Mastermind and Jotto in the terminal. Without a command, opens the menu."""
    if ctx.invoked_subcommand is None:
        import_module(f"{__name__}.play").menu()
