"""The program as a process without a terminal: its streams are pipes or files, or are closed."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import GAME, PATIENCE, ROOT

needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def run(arguments, **streams):
    """Run the game, and capture the streams that aren't given."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*GAME, *arguments.split()], cwd=ROOT, timeout=PATIENCE, **streams)


def run_in_shell(arguments):
    """Run the game with arguments that may include the shell's redirections."""
    command = f"{shlex.join(GAME)} {arguments}"
    return subprocess.run(["sh", "-c", command], cwd=ROOT, timeout=PATIENCE, capture_output=True)


@pytest.mark.parametrize("arguments", ["score jotto world hello", "export -", "--version"])
def test_a_closed_pipe_is_quiet(arguments):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    result = run(arguments, stdout=writing_end)
    os.close(writing_end)
    assert result.stderr == b""


@needs_sh
@pytest.mark.parametrize(
    "arguments", ["stats >&-", "stats 2>&-", "play wordle --plain <&- >&-", "--help >&-"]
)
def test_a_closed_stream_is_quiet(arguments):
    result = run_in_shell(arguments)
    assert result.returncode == 0
    assert result.stderr == b""


@needs_sh
@pytest.mark.parametrize("append_to", ["| cat >>", ">>"])
def test_an_export_to_standard_output_keeps_what_was_there(append_to, tmp_path):
    file = tmp_path / "out"
    file.write_text("before ")
    result = run_in_shell(f'export /dev/stdout {append_to} "{file}"')
    assert result.returncode == 0
    assert file.read_text().startswith('before {"format": "wordgames-tui history"')


def test_the_null_device_is_no_terminal():
    with Path(os.devnull).open("r+b") as null_device:
        result = run("", stdin=null_device, stdout=null_device)
    assert result.returncode == 2


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the locale gives the encoding")
def test_pipes_carry_utf_8():
    typed = "\N{BYTE ORDER MARK}puñal\r\n!share\r\n"
    result = run("play wordle --plain --language es --secret puñal", input=typed.encode())
    assert "PUÑAL" in result.stdout.decode()
    assert "🟩🟩🟩🟩🟩" in result.stdout.decode()
