"""The server's secrets. Each is made once, and kept where only the host can read it.

A file that can't be used raises `OSError`, and one with the wrong contents raises `ValueError`.
"""

import os
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex

import asyncssh

from app.session.accounts.player_pool import make_file_private

OWN_KEY_FILE = "own_key"

_RANDOM_BYTES_IN_INVITATION = 10
_SHORTEST_INVITATION = 16  # characters, so that one which the host wrote is hard to guess too
_ONLY_FOR_THE_OWNER = 0o600


def server_key(folder: Path) -> asyncssh.SSHKey:
    """Return the key by which visitors know the server. SSH calls it the host key."""
    return _key_at(folder / "host_key")


def own_key(folder: Path) -> asyncssh.SSHKey:
    """Return the key with which the host logs in to play as themselves."""
    return _key_at(folder / OWN_KEY_FILE)


def invitation(folder: Path) -> str:
    """Return the invitation, which friends give as the user's name in their ssh command."""
    path = folder / "invitation"
    contents = _read_or_create(path, _new_invitation).strip()
    if len(contents) < _SHORTEST_INVITATION or not contents.isalnum():
        raise ValueError(f"{path} isn't an invitation: delete it to get a new one")
    return contents.decode()


def _new_invitation() -> bytes:
    return token_hex(_RANDOM_BYTES_IN_INVITATION).encode()


def _key_at(path: Path) -> asyncssh.SSHKey:
    contents = _read_or_create(path, _new_key)
    try:
        return asyncssh.import_private_key(contents)
    except asyncssh.KeyImportError as error:
        advice = "restore it, or delete it to get a new one"
        raise ValueError(f"{path} isn't a key: {advice}") from error


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def _read_or_create(path: Path, new_contents: Callable[[], bytes]) -> bytes:
    if not path.exists():
        _write_privately(path, new_contents())
    make_file_private(path)
    return path.read_bytes()


def _write_privately(path: Path, contents: bytes) -> None:
    """Create a file that is never seen half written, and never readable by others."""
    draft = path.with_suffix(".partial")
    draft.unlink(missing_ok=True)
    with open(draft, "xb", opener=_open_privately) as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _open_privately(name: str, flags: int) -> int:
    return os.open(name, flags, _ONLY_FOR_THE_OWNER)
