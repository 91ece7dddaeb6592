"""What a server does alike on Windows and elsewhere."""

import ctypes
import re
import stat
import sys

import pytest

from app.storage import privacy
from app.tui.internals import colour_depth
from app.tui.remote.terminal import Terminal
from tests.app.server.clients import folder, server


@pytest.mark.parametrize(
    ("name", "sent", "depth"),
    [
        ("xterm", {}, "standard"),
        ("", {}, "standard"),
        ("dumb", {}, None),
        ("tmux-256color", {}, "256"),
        ("xterm-256color", {"COLORTERM": "truecolor"}, "truecolor"),
        ("xterm-kitty", {}, "truecolor"),
    ],
)
def test_a_visitor_gets_their_own_terminals_colours(name, sent, depth):
    terminal = Terminal.of(name, sent, (80, 24), print)
    assert colour_depth(terminal.environment) == depth


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
async def test_the_keys_have_private_modes():
    async with server():
        assert stat.S_IMODE(folder().stat().st_mode) == 0o700
        for name in "host_key", "invitation":
            assert stat.S_IMODE((folder() / name).stat().st_mode) == 0o600


def who_has_access(path):
    """Returns the users and groups that its rules name, in Windows's notation."""
    security = ctypes.windll.advapi32
    access_list = 4
    descriptor = ctypes.create_string_buffer(4096)
    size = ctypes.byref(ctypes.c_ulong())
    assert security.GetFileSecurityW(str(path), access_list, descriptor, len(descriptor), size)
    rules = ctypes.c_wchar_p()
    describe = security.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert describe(descriptor, 1, access_list, ctypes.byref(rules), None)
    return set(re.findall(r"([^;]+)\)", rules.value))


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
async def test_a_folder_that_everybody_could_read_is_made_private():
    everybody, system = "WD", "SY"
    folder().mkdir(parents=True)
    earlier_file = folder() / "notes.txt"
    earlier_file.touch()
    for path in folder(), earlier_file:
        privacy.set_access_rules(path, f"D:P(A;OICI;FA;;;{everybody})")
        assert everybody in who_has_access(path)
    async with server():
        for path in folder(), earlier_file, folder() / "host_key", folder() / "invitation":
            [user] = who_has_access(path) - {system}
            assert user != everybody
