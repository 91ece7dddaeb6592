"""The program as a process without a terminal, on any system."""

import os
import subprocess
import sys

import pytest

from tests.processes import GAME, PATIENCE, ROOT


def run(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*GAME, *arguments], cwd=ROOT, timeout=PATIENCE, **streams)


@pytest.mark.parametrize("command", ["score jotto world hello", "export -", "--version"])
def test_a_closed_pipe_is_quiet(command):
    read, write = os.pipe()
    os.close(read)
    result = run(*command.split(), stdout=write)
    os.close(write)
    assert result.stderr == b""


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
        result = run(stdin=nothing, stdout=nothing)
    assert result.returncode == 2


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the locale gives the encoding")
def test_pipes_carry_utf_8():
    typed = "\N{BYTE ORDER MARK}puñal\r\n!share\r\n".encode()
    command = "play wordle --plain --language es --secret puñal"
    result = run(*command.split(), input=typed)
    assert "PUÑAL" in result.stdout.decode()
    assert "🟩🟩🟩🟩🟩" in result.stdout.decode()
