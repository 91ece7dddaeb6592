"""Runs the command line in this process."""

import json

from click.testing import CliRunner

from app.cli import cli


def run(*arguments, input=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)


def run_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
