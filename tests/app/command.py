"""Running the command line in this process."""

import json

from click.testing import CliRunner

from app.cli import cli


def run(*arguments, input=None):
    """Return the result of a command. Its arguments may be paths and numbers too."""
    texts = [str(argument) for argument in arguments]
    return CliRunner().invoke(cli, texts, input=input, catch_exceptions=False)


def run_json(*arguments):
    """Return what a command prints with --json. It must succeed."""
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(*arguments, input=None):
    """Return the message with which a command refuses bad input. It must print no result."""
    result = run(*arguments, input=input)
    assert result.exit_code == 2, result.output
    assert result.stdout == ""
    return result.stderr
