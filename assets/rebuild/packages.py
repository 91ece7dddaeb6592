"""Downloading a pinned package, checking it and unpacking it. None of its code is run."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CLIENTS = {
    "npm": ("npm", "pack", "--ignore-scripts"),
    "apt": ("apt-get", "download"),
    "pip": (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
}
"""The command by which each client downloads a package without installing it."""


class Package(NamedTuple):
    """One version of a package, with its checksum."""

    client: str
    pin: str
    """Its name and version, as its client writes them."""
    sha256: str

    def fetch(self, downloads: Path) -> Path:
        """Return the folder under `downloads` that holds the unpacked package.

        The first call downloads the package, verifies its checksum and unpacks it.
        """
        folder = downloads / self.sha256  # so that sources which share a package download it once
        if not folder.exists():
            folder.mkdir()
            _run(*CLIENTS[self.client], self.pin, cwd=folder)
            [archive] = folder.iterdir()
            self._verify(archive)
            _unpack(archive)
        return folder

    def _verify(self, archive: Path) -> None:
        """Raise `ValueError` unless a downloaded archive has this package's SHA-256 checksum."""
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        if digest != self.sha256:
            raise ValueError(f"{self.pin} has SHA-256 {digest}, not {self.sha256}")


def _unpack(archive: Path) -> None:
    """Unpack an archive into the folder that it is in."""
    if archive.suffix == ".deb":
        _run("dpkg-deb", "--extract", archive.name, ".", cwd=archive.parent)
    elif archive.suffix == ".whl":
        shutil.unpack_archive(archive, archive.parent, format="zip")
    else:
        shutil.unpack_archive(archive, archive.parent, format="gztar")


def _run(*command: str, cwd: Path) -> None:
    """Run a command, and raise `OSError` with its error output if it fails."""
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if result.returncode:
        raise OSError(f"`{' '.join(command)}` failed:\n{result.stderr.strip()}")
