"""The system's clipboard.

pyperclip runs a program such as xclip, lets it print its errors, and ignores its exit status.
So this file is run as a process that can't write to the screen, and it reads the clipboard back.
"""

import subprocess
import sys

_TIMEOUT_SECONDS = 10  # after which a clipboard's program is taken to have hung


def copy(text: str) -> bool:
    """Put text on the system's clipboard, and return whether that succeeded.

    It runs this file as a child process with no output, so that errors from a clipboard program
    such as xclip can't be printed over the app.
    """
    command = [sys.executable, "-P", __file__]  # -P keeps this folder's modules off the path
    try:
        subprocess.run(
            command,
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def _copy_standard_input() -> None:
    """Copy standard input to the clipboard, and exit with status 1 if it doesn't read back."""
    import pyperclip  # only this process needs it

    text = sys.stdin.buffer.read().decode()
    pyperclip.copy(text)
    if pyperclip.paste().splitlines() != text.splitlines():
        sys.exit(1)


if __name__ == "__main__":
    _copy_standard_input()
