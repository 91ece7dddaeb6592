"""Folders and files that the machine's other users can't read."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    """Make a folder that only this user can enter, or raise `OSError`."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        # On Windows, restricting a folder doesn't protect the files that are already in it.
        for path in (folder, *folder.rglob("*")):
            with suppress(FileNotFoundError):  # a running server's journal comes and goes
                _restrict_to_this_user(path)


def make_file_private(file: Path) -> None:
    """Let only this user read and write a file, or raise `OSError`."""
    if sys.platform == "win32":
        _restrict_to_this_user(file)
    else:
        file.chmod(0o600)


if sys.platform == "win32":
    from ctypes import byref, wintypes

    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _free = ctypes.WinDLL("kernel32").LocalFree

    # These constants are defined by the Windows API.
    _CURRENT_PROCESS_TOKEN = wintypes.HANDLE(-4)
    _TOKEN_USER = 1
    _SDDL_REVISION = 1
    _ACCESS_LIST = 4

    def _restrict_to_this_user(path: Path) -> None:
        """Replace a path's Windows access rules, so that only this user and SYSTEM can use it."""
        # These rules inherit none from above (P), and give all access (FA) to this user and the
        # system (SY). Whatever is later made in a folder gets them too (OICI).
        set_access_rules(path, f"D:P(A;OICI;FA;;;{_current_user_sid()})(A;OICI;FA;;;SY)")

    def set_access_rules(path: Path, rules: str) -> None:
        """Set a path's Windows access rules from an SDDL string, or raise `OSError`."""
        descriptor = wintypes.LPVOID()
        parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _require_success(parse(rules, _SDDL_REVISION, byref(descriptor), None))
        succeeded = _security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor)
        error = ctypes.get_last_error()
        _free(descriptor)
        if not succeeded:
            reason = f"it can't be made private: {ctypes.FormatError(error)}"
            raise OSError(None, reason, str(path), error)

    def _current_user_sid() -> str:
        """Return the current user's Windows security identifier, such as S-1-5-21-…-1001."""
        token_info = ctypes.create_string_buffer(256)  # an identifier takes at most 68 bytes
        returned_length = byref(wintypes.DWORD())
        get_info = _security.GetTokenInformation
        _require_success(
            get_info(
                _CURRENT_PROCESS_TOKEN, _TOKEN_USER, token_info, len(token_info), returned_length
            )
        )

        sid_pointer = wintypes.LPVOID.from_buffer(token_info)  # the structure's first field
        text = wintypes.LPWSTR()
        _require_success(_security.ConvertSidToStringSidW(sid_pointer, byref(text)))
        user = str(text.value)
        _free(text)
        return user

    def _require_success(succeeded: int) -> None:
        """Raise the last Windows error if an API call's return value is zero."""
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())
