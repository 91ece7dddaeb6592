"""The system's clipboard.

pyperclip runs a program such as xclip, lets it print its errors, and ignores its exit status.
So this file is run as a process that can't write to the screen, and it reads the clipboard back.
"""

import subprocess
import sys

_PATIENCE = 10  # seconds


def copy(text: str) -> bool:
    """Returns whether the text is on the clipboard."""
    command = [sys.executable, "-P", __file__]  # -P keeps this folder's modules off the path
    try:
        subprocess.run(
            command,
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def _copy_standard_input() -> None:
    import pyperclip  # only this process needs it

    text = sys.stdin.buffer.read().decode()
    pyperclip.copy(text)
    if pyperclip.paste().splitlines() != text.splitlines():
        sys.exit(1)


if __name__ == "__main__":
    _copy_standard_input()
