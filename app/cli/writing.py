"""Writing a command's file, without ever leaving half of one."""

import os
import shutil
import stat
import sys
from collections.abc import Callable
from datetime import date
from itertools import count
from pathlib import Path

import click

_WRITABLE_BY_SOMEBODY = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH

WhyKeep = Callable[[bytes], str]
"""A function from an old file's contents to a reason for keeping a copy, or "" for no copy."""


def for_spreadsheets(csv: str) -> bytes:
    """Encode CSV text as UTF-8, with the byte order mark that Excel needs if it isn't ASCII."""
    return csv.encode("utf-8" if csv.isascii() else "utf-8-sig")


def is_standard_output(file: Path) -> bool:
    """Whether a path is `-`, or names the same file that standard output is writing to."""
    if str(file) == "-":
        return True
    try:
        return os.path.samestat(file.stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):  # the file doesn't exist, or standard output isn't an open file
        return False


def is_stream(file: Path) -> bool:
    """Whether a file is a pipe, a device or standard output, and so can't be replaced."""
    return is_standard_output(file) or (file.exists() and not file.is_file())


def write_whole(file: Path, data: bytes, why_keep: WhyKeep | None = None) -> None:
    """Write data to a file atomically, so that a failure leaves any old file intact.

    Standard output, pipes and devices are written to directly. `why_keep` is called with an old
    file's contents, and if it returns a reason, a copy of that file is kept. A failure becomes the
    command's error.
    """
    try:
        if is_standard_output(file):
            click.echo(data, nl=False)
        elif is_stream(file):
            file.write_bytes(data)
        else:
            _replace_atomically(file.resolve(), data, why_keep)
    except BrokenPipeError:
        raise  # click turns it into a quiet exit
    except OSError as error:
        message = f"can't write {file}: {error.strerror}"
        if sys.platform == "win32" and isinstance(error, PermissionError) and file.is_file():
            message += ". If it is open in another program, close it there first"
        raise click.ClickException(message) from error


def _replace_atomically(file: Path, data: bytes, why_keep: WhyKeep | None) -> None:
    """Write the data to a temporary file, and then rename that over `file`.

    An old file's permissions carry over, and a write-protected one is refused. `why_keep` is called
    with the old file's contents. It returns a reason for keeping a backup copy, or "" for no copy.
    """
    has_old_file = file.exists()
    if has_old_file and _is_write_protected(file):
        raise click.ClickException(f"can't write {file}: it is write-protected")
    temporary_file = file.with_name(f".{os.getpid()}.partial")
    try:
        with temporary_file.open("wb") as stream:
            if has_old_file:
                shutil.copymode(file, temporary_file)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if has_old_file and why_keep:
            reason = why_keep(file.read_bytes())
            if reason:
                _keep_a_copy(file, reason)
        temporary_file.replace(file)
    finally:
        if temporary_file.exists():
            temporary_file.unlink()


def _is_write_protected(file: Path) -> bool:
    # The mode is checked as well, because `os.access` lets the superuser write anything.
    is_read_only = not file.stat().st_mode & _WRITABLE_BY_SOMEBODY
    return is_read_only or not os.access(file, os.W_OK)


def _keep_a_copy(file: Path, reason: str) -> None:
    """Copy a file to an unused name with today's date in it, and print where and why."""
    for number in count(1):
        copy = file.with_stem(f"{file.stem}-kept-{date.today():%Y%m%d}-{number}")
        if not copy.exists():
            break
    shutil.copy2(file, copy)
    click.echo(f"The old {file.name} {reason}, so it is kept as {copy}", err=True)
