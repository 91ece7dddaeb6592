"""What a server does alike on Windows and elsewhere."""

import ctypes
import re
import stat
import sys

import pytest

from app.server.terminal import TerminalKind
from app.storage import privacy
from app.tui.colours import colour_depth
from tests.app.server.servers import running_server, server_folder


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
    terminal = TerminalKind.of(name, sent, (80, 24))
    assert colour_depth(terminal.environment) == depth


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
@pytest.mark.usefixtures("server")
async def test_the_keys_have_private_modes():
    assert mode_of(server_folder()) == 0o700
    assert mode_of(server_folder() / "host_key") == 0o600
    assert mode_of(server_folder() / "own_key") == 0o600
    assert mode_of(server_folder() / "invitation") == 0o600


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def who_has_access(path):
    """Return the users and groups that a path's rules name, in Windows's notation."""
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
    everybody = "WD"
    system = "SY"
    folder = server_folder()
    folder.mkdir(parents=True)
    earlier_file = folder / "notes.txt"
    earlier_file.touch()
    for path in folder, earlier_file:
        privacy.set_access_rules(path, f"D:P(A;OICI;FA;;;{everybody})")
        assert everybody in who_has_access(path)
    async with running_server():
        for path in folder, earlier_file, folder / "host_key", folder / "invitation":
            [user] = who_has_access(path) - {system}
            assert user != everybody
