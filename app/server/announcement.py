"""What the host is told when the server starts: how their friends come in, and how they do."""

import shlex
import socket
import sys
from ipaddress import ip_address
from pathlib import Path
from subprocess import list2cmdline
from typing import NamedTuple

from app.server.credentials import OWN_KEY_FILE


class Address(NamedTuple):
    """Where the server listens, and what friends need to come in."""

    host: str
    port: int
    username: str
    fingerprint: str

    @property
    def is_every_address(self) -> bool:
        """Whether the server listens on all of this machine's addresses."""
        return ip_address(self.host).is_unspecified

    @property
    def command(self) -> str:
        """The command that friends run."""
        host = socket.gethostname() if self.is_every_address else self.host
        return f"ssh -p {self.port} {self.username}@{host}"

    def hosts_command(self, folder: Path) -> str:
        """Return the command that the host runs, with the key that is in the server's folder."""
        host = "localhost" if self.is_every_address else self.host
        with_own_key = ["-i", str(folder / OWN_KEY_FILE), "-o", "IdentitiesOnly=yes"]
        words = ["ssh", *with_own_key, "-p", str(self.port), f"{self.username}@{host}"]
        return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def announce(address: Address, folder: Path, *, public: bool) -> None:
    """Print the fingerprint and the friends' command, and explain them on standard error."""
    _explain(f"Visitors' histories are in {folder}")
    print(f"The server's fingerprint is {address.fingerprint}", flush=True)
    if public:
        _explain("Anybody who can reach it may play:")
    else:
        _explain("Send your friends this invitation:")
    print(address.command, flush=True)

    if ip_address(address.host).is_loopback:
        _explain("Only this machine can reach it. To let others in, add --listen 0.0.0.0")
    elif address.is_every_address:
        _explain("If they know this machine by another name or address, put that after the @.")
    _explain("With a screen reader, add the word plain to the end of the command.")
    _explain("To join with your own name and history, run this in another terminal:")
    _explain(address.hosts_command(folder))
    _explain("Press Ctrl+C to stop.")


def _explain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
