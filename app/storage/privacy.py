"""Folders and files that the machine's other users can't read."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    """Make a folder that only this user can enter, or raise `OSError`."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        # There, a folder's rules don't keep anybody from a file that it already holds.
        for path in (folder, *folder.rglob("*")):
            with suppress(FileNotFoundError):  # a running server's journal comes and goes
                _admit_only_this_user(path)


def make_file_private(file: Path) -> None:
    """Let only this user read and write a file, or raise `OSError`."""
    if sys.platform == "win32":
        _admit_only_this_user(file)
    else:
        file.chmod(0o600)


if sys.platform == "win32":
    from ctypes import byref, wintypes

    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _free = ctypes.WinDLL("kernel32").LocalFree

    # These are constants of Windows's own.
    _CURRENT_PROCESS_TOKEN = wintypes.HANDLE(-4)
    _TOKEN_USER = 1
    _SDDL_REVISION = 1
    _ACCESS_LIST = 4

    def _admit_only_this_user(path: Path) -> None:
        # These rules inherit none from above (P), and give all access (FA) to this user and the
        # system (SY). Whatever is later made in a folder gets them too (OICI).
        set_access_rules(path, f"D:P(A;OICI;FA;;;{_current_user()})(A;OICI;FA;;;SY)")

    def set_access_rules(path: Path, rules: str) -> None:
        """Give a file or a folder these access rules, written in Windows's notation, SDDL."""
        descriptor = wintypes.LPVOID()
        parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _require_success(parse(rules, _SDDL_REVISION, byref(descriptor), None))
        succeeded = _security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor)
        error = ctypes.get_last_error()
        _free(descriptor)
        if not succeeded:
            reason = f"it can't be made private: {ctypes.FormatError(error)}"
            raise OSError(None, reason, str(path), error)

    def _current_user() -> str:
        """Return the user's security identifier, such as S-1-5-21-…-1001."""
        answer = ctypes.create_string_buffer(256)  # an identifier takes at most 68 bytes
        unused = byref(wintypes.DWORD())
        ask = _security.GetTokenInformation
        _require_success(ask(_CURRENT_PROCESS_TOKEN, _TOKEN_USER, answer, len(answer), unused))

        identifier = wintypes.LPVOID.from_buffer(answer)  # the answer begins with a pointer to it
        text = wintypes.LPWSTR()
        _require_success(_security.ConvertSidToStringSidW(identifier, byref(text)))
        user = str(text.value)
        _free(text)
        return user

    def _require_success(succeeded: int) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())
