"""Copying, with a stand-in for xclip."""

import sys

import pytest

from app.tui.clipboard import copy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="xclip is a POSIX program")

TEXT = "Wordle 1/6\n\n🟩🟩🟩🟩🟩"


@pytest.fixture
def install_xclip(tmp_path, monkeypatch):
    """Return a function that installs a script as xclip, the only program on the path."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")

    def install(script):
        program = tmp_path / "xclip"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    return install


def test_a_copy_hands_its_text_to_xclip(install_xclip, tmp_path):
    install_xclip('if [ "$3" = -o ]; then /bin/cat "$0.held"; else /bin/cat > "$0.held"; fi')
    assert copy(TEXT)
    assert (tmp_path / "xclip.held").read_text("utf-8") == TEXT


def test_a_copy_that_fails_says_so_and_prints_nothing(install_xclip, capfd):
    install_xclip("echo 'Error: no display' >&2; exit 1")
    assert not copy(TEXT)
    printed = capfd.readouterr()
    assert printed.out == ""
    assert printed.err == ""


def test_a_copy_fails_without_xclip(install_xclip):
    assert not copy(TEXT)
