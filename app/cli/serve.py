"""`serve`: the games over SSH."""

from importlib.util import find_spec

import click

_NO_LIBRARY = (
    "the server needs asyncssh. In a clone of the repository, and in this program's own "
    'environment, run: pip install ".[ssh]"'
)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=2222, show_default=True)
@click.option(
    "--listen",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. 0.0.0.0 lets other machines in.",
)
@click.option("--public", is_flag=True, help="Let people in without the invitation.")
def serve(port: int, listen: str, public: bool) -> None:
    """Let friends play over SSH, alone or together. They install nothing."""
    if not find_spec("asyncssh"):
        raise click.ClickException(_NO_LIBRARY)
    address = listen.strip()
    if not address:  # the system would treat an empty address as all addresses
        raise click.UsageError("--listen needs an address, such as 127.0.0.1 or 0.0.0.0")

    # It is imported here because `--help` loads this module even without the library.
    from app.server.launch import CantServe, launch

    try:
        launch(address, port, public=public)
    except CantServe as error:
        raise click.ClickException(str(error)) from error
