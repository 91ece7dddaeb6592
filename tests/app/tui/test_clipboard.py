"""Copying, with a stand-in for xclip."""

import sys

import pytest

from app.tui.clipboard import copy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="xclip is a POSIX program")

TEXT = "Wordle 1/6\n\n🟩🟩🟩🟩🟩"


@pytest.fixture
def install_xclip(tmp_path, monkeypatch):
    """It is the only program on the path, so the real clipboard is out of reach."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")

    def install(script):
        program = tmp_path / "xclip"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    return install


def test_a_copy_that_works(install_xclip, tmp_path):
    install_xclip('if [ "$3" = -o ]; then /bin/cat "$0.held"; else /bin/cat > "$0.held"; fi')
    assert copy(TEXT)
    assert (tmp_path / "xclip.held").read_text("utf-8") == TEXT


def test_a_copy_that_fails_says_so_and_prints_nothing(install_xclip, capfd):
    install_xclip("echo 'Error: no display' >&2; exit 1")
    assert not copy(TEXT)
    assert capfd.readouterr() == ("", "")


def test_no_clipboard(install_xclip):
    assert not copy(TEXT)
