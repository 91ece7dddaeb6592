"""A folder that the machine's other users can't read."""

import ctypes
import sys
from pathlib import Path


def make_private_folder(folder: Path) -> None:
    """Raises `OSError`."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        # Modes mean nothing there. These rules inherit none from above (P), and give all access
        # (FA), to the files and folders inside too (OICI), to this user and the system (SY) alone.
        set_access_rules(folder, f"D:P(A;OICI;FA;;;{_current_user()})(A;OICI;FA;;;SY)")


if sys.platform == "win32":
    from ctypes import byref, wintypes

    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _free = ctypes.WinDLL("kernel32").LocalFree

    # These are constants of Windows's own.
    _CURRENT_PROCESS_TOKEN = wintypes.HANDLE(-4)
    _TOKEN_USER = 1
    _SDDL_REVISION = 1
    _FILE_OBJECT = 1
    _PROTECTED_DACL = wintypes.DWORD(0x8000_0004)

    def set_access_rules(path: Path, rules: str) -> None:
        """The rules are in Windows's notation, SDDL. What a folder holds already inherits them."""
        descriptor = wintypes.LPVOID()
        parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _require(parse(rules, _SDDL_REVISION, byref(descriptor), None))
        try:
            access_list = wintypes.LPVOID()
            unused = byref(wintypes.BOOL())
            read_list = _security.GetSecurityDescriptorDacl
            _require(read_list(descriptor, unused, byref(access_list), unused))
            error = _security.SetNamedSecurityInfoW(
                str(path), _FILE_OBJECT, _PROTECTED_DACL, None, None, access_list, None
            )
        finally:
            _free(descriptor)
        if error:
            reason = f"it can't be made private: {ctypes.FormatError(error)}"
            raise OSError(None, reason, str(path), error)

    def _current_user() -> str:
        """The user's security identifier, such as S-1-5-21-…-1001."""
        answer = ctypes.create_string_buffer(256)  # an identifier takes at most 68 bytes
        unused = byref(wintypes.DWORD())
        ask = _security.GetTokenInformation
        _require(ask(_CURRENT_PROCESS_TOKEN, _TOKEN_USER, answer, len(answer), unused))

        identifier = wintypes.LPVOID.from_buffer(answer)  # the answer begins with a pointer to it
        text = wintypes.LPWSTR()
        _require(_security.ConvertSidToStringSidW(identifier, byref(text)))
        user = str(text.value)
        _free(text)
        return user

    def _require(succeeded: int) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())
