"""The rows of an SQLite file, read from its bytes: SQLite itself stops at the first fault.

Each leaf page of a table holds whole rows, so it can be read without the header, the schema or
the pages that lead to it. The layout is described at https://sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

Row = tuple[int | str | bytes | None, ...]

_TABLE_LEAF = 13
_USUAL_PAGE = 4096
_MAGIC = b"SQLite format 3"
_APPLES = 12  # reserved bytes
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def readable_rows(data: bytes) -> list[Row]:
    """Of every table together, in the order of their rowids."""
    stated = int.from_bytes(data[16:18])
    sizes = {_USUAL_PAGE, 1 << 16 if stated == 1 else stated} & {1 << n for n in range(9, 17)}
    # Some builds of SQLite reserve the end of each page, and a damaged header can't say so.
    reserves = dict.fromkeys([*data[20:21], *([] if data.startswith(_MAGIC) else [_APPLES]), 0])
    layouts = [(size, size - reserved) for size in sizes for reserved in reserves]
    found = max((list(_rows(data, *layout)) for layout in layouts), key=len)
    return [row for _, row in sorted(found, key=lambda entry: entry[0])]


def _rows(data: bytes, size: int, usable: int) -> Iterator[tuple[int, Row]]:
    for start in range(size, len(data), size):  # the first page has only the schema
        page = data[start : start + size]
        if page[0] == _TABLE_LEAF:
            for pointer in range(8, min(8 + 2 * int.from_bytes(page[3:5]), size), 2):
                with suppress(LookupError, ValueError, struct.error):
                    yield _cell(data, size, usable, page, *struct.unpack_from(">H", page, pointer))


def _cell(data: bytes, size: int, usable: int, page: bytes, at: int) -> tuple[int, Row]:
    length, at = _varint(page, at)
    rowid, at = _varint(page, at)
    most, least = usable - 35, (usable - 12) * 32 // 255 - 23
    here = length if length <= most else least + (length - least) % (usable - 4)
    here = here if here <= most else least
    if length > len(data):
        raise ValueError("longer than the file")
    payload, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(payload) < length:  # the rest is on a chain of overflow pages
        start = (int.from_bytes(link) - 1) * size
        if here == length or not 0 < start < len(data) - 4:
            raise ValueError("cut short")
        link = data[start : start + 4]
        payload += data[start + 4 : start + usable]
    return rowid, tuple(_values(bytes(payload[:length])))


def _values(payload: bytes) -> Iterator[int | str | bytes | None]:
    """A header gives each value's type and length, and the values follow it."""
    start, at = _varint(payload, 0)
    header = start
    while at < header:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
            continue
        end = start + (_INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2)
        value, start = payload[start:end], end
        yield (
            int.from_bytes(value, signed=True)
            if kind < 12
            else value.decode()
            if kind % 2
            else value
        )
    if start != len(payload):
        raise ValueError("the values don't fill the row")


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    while data[at] >= 128:
        number, at = number << 7 | data[at] & 127, at + 1
    return number << 7 | data[at], at + 1
