"""Zips, sound and damaged."""

import zipfile
from contextlib import suppress

import pytest

from app.importing.readers.files import read_file
from core import GameError
from tests.app.files import bring, share, zipped
from tests.histories import NOON


def damaged_copies(data):
    """Yield the data with each byte damaged in turn, first in one bit and then in all."""
    for place in range(len(data)):
        for flipped_bits in (0x01, 0xFF):
            damaged = bytearray(data)
            damaged[place] ^= flipped_bits
            yield bytes(damaged)


@pytest.mark.parametrize(
    "compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_a_zip_with_any_byte_damaged_gives_all_its_games_or_a_refusal(compression):
    sound = zipped({"Zoë.txt": share(9, 1), "b.txt": share(10, 1)}, compression)
    games = read_file(sound, NOON.date())
    assert len(games) == 2
    for damaged in damaged_copies(sound):
        with suppress(GameError):
            assert read_file(damaged, NOON.date()) == games


def test_each_file_that_gives_nothing_is_named_whoever_the_sender():
    files = {
        "chat.txt": f"Ana: {share(9, 3)}\nBen: {share(9, 4)}",
        "users.json": "[]",
        "1.jpg": b"\xff\xd8",
        "2.jpg": b"\xff\xd8",
        "more.json": '{"text": ',
    }
    assert bring(zipped(files), "Ana").details == [
        "users.json: no games were found",
        "1.jpg and 1 more: only text files and workbooks are read",
        "more.json: line 1, column 10: the file is cut short",
    ]


def test_a_zip_of_web_pages_is_refused_as_such():
    with pytest.raises(GameError, match="export a chat as JSON"):
        bring(zipped({"messages.html": f"<html>{share(9, 3)}", "style.css": ""}))
