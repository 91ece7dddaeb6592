"""The rows of an SQLite file, read from its bytes, because SQLite itself stops at the first fault.

Each leaf page of a table holds whole rows, so it can be read without the header, the schema or the
pages that lead to it. The layout, with every number here, is at https://sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter

Value = int | str | bytes | None
Row = tuple[Value, ...]

# The file's header
_MAGIC = b"SQLite format 3"
_PAGE_SIZE_FIELD = slice(16, 18)
_RESERVED_BYTES_FIELD = slice(20, 21)
_USUAL_PAGE_SIZE = 4096
_POSSIBLE_PAGE_SIZES = [2**power for power in range(9, 17)]
_RESERVED_BY_APPLE = 12  # the bytes that macOS's build keeps at the end of each page

# A page
_TABLE_LEAF = 13  # the first byte of a page that holds a table's rows
_CELL_COUNT_FIELD = slice(3, 5)
_LEAF_HEADER_SIZE = 8
_CELL_POINTER = struct.Struct(">H")
_PAGE_NUMBER_SIZE = 4

# The serial types, which say what a value is and how long
_CONSTANTS = {0: None, 8: 0, 9: 1}
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_FIRST_STRING_TYPE = 12  # from here on, even types are blobs and odd types are text


def readable_rows(data: bytes) -> list[Row]:
    """Return the rows of every table together, in the order of their rowids."""
    readings = [list(file.rows()) for file in _possible_layouts(data)]
    fullest = max(readings, key=len)
    fullest.sort(key=itemgetter(0))
    return [row for _rowid, row in fullest]


def _possible_layouts(data: bytes) -> Iterator["_PagedFile"]:
    """Yield the file with each page size that it may have, since its header may be damaged."""
    stated_size = int.from_bytes(data[_PAGE_SIZE_FIELD])
    if stated_size == 1:  # the field is too short for the largest size
        stated_size = _POSSIBLE_PAGE_SIZES[-1]
    page_sizes = {_USUAL_PAGE_SIZE, stated_size}.intersection(_POSSIBLE_PAGE_SIZES)

    reserves = [int.from_bytes(data[_RESERVED_BYTES_FIELD])]
    if not data.startswith(_MAGIC):
        reserves.append(_RESERVED_BY_APPLE)
    if 0 not in reserves:
        reserves.append(0)

    for page_size in page_sizes:
        for reserved in reserves:
            yield _PagedFile(data, page_size, usable_size=page_size - reserved)


@dataclass(frozen=True)
class _PagedFile:
    """A file's bytes, taken as pages of one size."""

    data: bytes
    page_size: int
    usable_size: int
    """The size of a page without the bytes that are reserved at its end."""

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Yield each row that can be read, with its rowid."""
        # The first page has only the schema.
        for start in range(self.page_size, len(self.data), self.page_size):
            page = self.data[start : start + self.page_size]
            if page[0] == _TABLE_LEAF:
                yield from self._rows_of_leaf(page)

    def _rows_of_leaf(self, page: bytes) -> Iterator[tuple[int, Row]]:
        """Yield the rows of a leaf page, whose header is followed by a pointer to each cell."""
        cell_count = int.from_bytes(page[_CELL_COUNT_FIELD])
        pointers_end = min(_LEAF_HEADER_SIZE + cell_count * _CELL_POINTER.size, self.page_size)
        for pointer in range(_LEAF_HEADER_SIZE, pointers_end, _CELL_POINTER.size):
            with suppress(LookupError, ValueError, struct.error):
                [cell_start] = _CELL_POINTER.unpack_from(page, pointer)
                yield self._read_cell(page, cell_start)

    def _read_cell(self, page: bytes, position: int) -> tuple[int, Row]:
        """Return the rowid and the row of the cell at this position in a page."""
        length, position = _read_varint(page, position)
        rowid, position = _read_varint(page, position)
        if length > len(self.data):
            raise ValueError("the row is longer than the file")

        local_length = self._length_on_leaf(length)
        local_end = position + local_length
        payload = page[position:local_end]
        if local_length < length:
            first_overflow = int.from_bytes(page[local_end : local_end + _PAGE_NUMBER_SIZE])
            payload += self._read_overflow(first_overflow, length - len(payload))
        if len(payload) < length:
            raise ValueError("the row is cut short")
        return rowid, _read_values(payload)

    def _length_on_leaf(self, length: int) -> int:
        """Return how much of a row of this length is on its leaf page, by SQLite's formula."""
        most = self.usable_size - 35
        if length <= most:
            return length
        least = (self.usable_size - 12) * 32 // 255 - 23
        overflow_capacity = self.usable_size - _PAGE_NUMBER_SIZE
        filling_whole_pages = least + (length - least) % overflow_capacity
        return filling_whole_pages if filling_whole_pages <= most else least

    def _read_overflow(self, page_number: int, length: int) -> bytes:
        """Return the rest of a row, from a chain of pages in which each names the next."""
        content = bytearray()
        while len(content) < length:
            page_start = (page_number - 1) * self.page_size
            content_start = page_start + _PAGE_NUMBER_SIZE
            if page_start <= 0 or content_start >= len(self.data):
                raise ValueError("the row is cut short")
            content += self.data[content_start : page_start + self.usable_size]
            page_number = int.from_bytes(self.data[page_start:content_start])
        return bytes(content[:length])


def _read_values(payload: bytes) -> Row:
    """Return a row's values. A header gives each one's serial type, and the values follow it."""
    header_end, header_position = _read_varint(payload, 0)
    value_start = header_end
    values = []
    while header_position < header_end:
        serial_type, header_position = _read_varint(payload, header_position)
        value_end = value_start + _size_of(serial_type)
        values.append(_decode(serial_type, payload[value_start:value_end]))
        value_start = value_end
    if value_start != len(payload):
        raise ValueError("the values don't fill the row")
    return tuple(values)


def _size_of(serial_type: int) -> int:
    """Return the length of a value in bytes. Raises `KeyError` for a type that no history has."""
    if serial_type in _CONSTANTS:
        return 0
    if serial_type < _FIRST_STRING_TYPE:
        return _INTEGER_SIZES[serial_type]
    return (serial_type - _FIRST_STRING_TYPE) // 2


def _decode(serial_type: int, content: bytes) -> Value:
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type]
    if serial_type < _FIRST_STRING_TYPE:
        return int.from_bytes(content, signed=True)
    is_text = serial_type % 2 == 1
    return content.decode() if is_text else content


def _read_varint(data: bytes, position: int) -> tuple[int, int]:
    """Return the number that starts at a position, and the position after it.

    Each byte gives seven bits, and its highest bit says whether another byte follows.
    """
    number = 0
    while True:
        byte = data[position]
        position += 1
        number = (number << 7) | (byte & 0b0111_1111)
        if not byte & 0b1000_0000:
            return number, position
