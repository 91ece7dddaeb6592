"""The system's own clipboard, since some terminals ignore a request to copy without a sign."""

import os
import shutil
import subprocess
import sys

_PATIENCE = 2  # seconds
_UTF_8 = {"LC_ALL": "en_US.UTF-8"}  # pbcopy takes its input to be in the locale's encoding


def _commands() -> list[tuple[list[str], str]]:
    """Programs that copy their input, each with the encoding that it expects, and no mark."""
    offers = [
        (sys.platform == "darwin", ["pbcopy"], "utf-8"),
        ("WAYLAND_DISPLAY" in os.environ, ["wl-copy"], "utf-8"),
        ("DISPLAY" in os.environ, ["xclip", "-selection", "clipboard"], "utf-8"),
        ("DISPLAY" in os.environ, ["xsel", "--clipboard", "--input"], "utf-8"),
        (sys.platform == "win32" or "WSL_DISTRO_NAME" in os.environ, ["clip.exe"], "utf-16-le"),
    ]
    return [(command, code) for fits, command, code in offers if fits and shutil.which(command[0])]


def copy(text: str) -> bool:
    """Whether a clipboard program took the text."""
    for command, encoding in _commands():
        try:
            # xclip and wl-copy stay behind to serve the text, and would hold a pipe open.
            subprocess.run(
                command,
                input=text.encode(encoding),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | _UTF_8 if command == ["pbcopy"] else None,
                timeout=_PATIENCE,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            continue
        return True
    return False
