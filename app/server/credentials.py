"""The server's two secrets, each made once and kept where only its owner can read it."""

import os
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex

import asyncssh

from app.session.accounts.player_pool import make_file_private


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Raises `OSError`, or `ValueError` for a file that isn't a key."""

    def make() -> bytes:
        return asyncssh.generate_private_key("ssh-ed25519").export_private_key()

    path = folder / "host_key"
    try:
        return asyncssh.import_private_key(_kept(path, make))
    except asyncssh.KeyImportError as error:
        raise ValueError(
            f"{path} isn't a key: restore it, or delete it to get a new one"
        ) from error


def invitation(folder: Path) -> str:
    """It is the user's name in the ssh command. Raises `OSError` or `ValueError`."""
    path = folder / "invitation"
    text = _kept(path, lambda: token_hex(10).encode()).strip()
    if len(text) < 16 or not text.isalnum():
        raise ValueError(f"{path} isn't an invitation: delete it to get a new one")
    return text.decode()


def _kept(path: Path, make: Callable[[], bytes]) -> bytes:
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.unlink(missing_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(make())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    make_file_private(path)
    return path.read_bytes()
