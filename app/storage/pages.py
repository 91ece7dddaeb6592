"""Reading rows directly from the bytes of a damaged SQLite file.

SQLite itself stops at the first error. But each leaf page of a table holds whole rows, so it can be
read without the file's header, its schema or the interior pages. The file format, including every
constant here, is described at https://sqlite.org/fileformat2.html.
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
_USER_VERSION_FIELD = slice(60, 64)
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
    """Return every row that can be recovered from the bytes of a possibly damaged SQLite file.

    The rows of all tables are mixed together, and sorted by rowid. Each plausible page layout is
    tried, and the one that recovers the most rows is used.
    """
    rows_by_layout = [list(file.rows()) for file in _possible_layouts(data)]
    rowids_and_rows = max(rows_by_layout, key=len)
    rowids_and_rows.sort(key=itemgetter(0))
    return [row for _rowid, row in rowids_and_rows]


def stated_format(data: bytes) -> int:
    """Return the format that a file's header states, which may be any number if it is damaged."""
    return int.from_bytes(data[_USER_VERSION_FIELD])


def _possible_layouts(data: bytes) -> Iterator["_PagedFile"]:
    """Yield a view of the file for each plausible page size and number of reserved bytes.

    The file's header states both, but it may be damaged, so the usual values are tried too.
    Reserved bytes are the unused ones at the end of every page.
    """
    stated_size = int.from_bytes(data[_PAGE_SIZE_FIELD])
    if stated_size == 1:  # SQLite stores 65,536 as 1, because the field has only two bytes
        stated_size = _POSSIBLE_PAGE_SIZES[-1]
    page_sizes = {_USUAL_PAGE_SIZE, stated_size}.intersection(_POSSIBLE_PAGE_SIZES)

    reserved_sizes = [int.from_bytes(data[_RESERVED_BYTES_FIELD])]
    header_is_damaged = not data.startswith(_MAGIC)
    if header_is_damaged:  # the file may be from macOS, whose SQLite reserves some bytes
        reserved_sizes.append(_RESERVED_BY_APPLE)
    if 0 not in reserved_sizes:
        reserved_sizes.append(0)

    for page_size in page_sizes:
        for reserved in reserved_sizes:
            yield _PagedFile(data, page_size, usable_size=page_size - reserved)


@dataclass(frozen=True)
class _PagedFile:
    """The bytes of an SQLite file, interpreted with one particular page size."""

    data: bytes
    page_size: int
    usable_size: int
    """The size of a page without the bytes that are reserved at its end."""

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Yield a (rowid, row) pair for each readable row in any of the file's table leaf pages."""
        # The first page has only the schema.
        for start in range(self.page_size, len(self.data), self.page_size):
            page = self.data[start : start + self.page_size]
            if page[0] == _TABLE_LEAF:
                yield from self._rows_of_leaf(page)

    def _rows_of_leaf(self, page: bytes) -> Iterator[tuple[int, Row]]:
        """Yield a (rowid, row) pair for each cell of a leaf page, skipping any damaged cells.

        The page's header is followed by an array that gives the offset of each cell.
        """
        cell_count = int.from_bytes(page[_CELL_COUNT_FIELD])
        pointers_end = min(_LEAF_HEADER_SIZE + cell_count * _CELL_POINTER.size, self.page_size)
        for pointer in range(_LEAF_HEADER_SIZE, pointers_end, _CELL_POINTER.size):
            with suppress(LookupError, ValueError, struct.error):
                [cell_start] = _CELL_POINTER.unpack_from(page, pointer)
                yield self._read_cell(page, cell_start)

    def _read_cell(self, page: bytes, position: int) -> tuple[int, Row]:
        """Return the rowid and the row of the cell at this byte offset in a leaf page.

        A cell holds the payload's length, the rowid and the payload. If the payload is too long for
        the page, the part here is followed by the number of its first overflow page.
        """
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
        """Return how many bytes of a payload of this length SQLite stores on the leaf page itself.

        The rest is on overflow pages. The formula and its constants are from the section "B-tree
        Pages" of SQLite's file format, which calls the three local sizes X, M and K.
        """
        max_local = self.usable_size - 35
        if length <= max_local:
            return length
        min_local = (self.usable_size - 12) * 32 // 255 - 23
        overflow_capacity = self.usable_size - _PAGE_NUMBER_SIZE
        # With this many bytes on the leaf, the rest fills its overflow pages exactly.
        preferred_local = min_local + (length - min_local) % overflow_capacity
        return preferred_local if preferred_local <= max_local else min_local

    def _read_overflow(self, page_number: int, length: int) -> bytes:
        """Return `length` bytes from the chain of overflow pages that starts at `page_number`.

        Pages are numbered from 1, and each overflow page begins with the number of the next. Raises
        `ValueError` if the chain leads outside the file.
        """
        content = bytearray()
        while len(content) < length:
            page_start = (page_number - 1) * self.page_size
            content_start = page_start + _PAGE_NUMBER_SIZE
            chain_has_ended = page_number <= 1  # 0 ends a chain, and page 1 holds the schema
            if chain_has_ended or content_start >= len(self.data):
                raise ValueError("the row is cut short")
            content += self.data[content_start : page_start + self.usable_size]
            page_number = int.from_bytes(self.data[page_start:content_start])
        return bytes(content[:length])


def _read_values(payload: bytes) -> Row:
    """Decode a payload in SQLite's record format, and return its column values.

    The payload begins with a header, which holds its own length and then each column's serial type,
    a code for the value's type and size. The values follow in the same order.
    """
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
    """Return the size in bytes of a value with this SQLite serial type.

    Raises `KeyError` for floats and reserved types, which a history never stores.
    """
    if serial_type in _CONSTANTS:
        return 0
    if serial_type < _FIRST_STRING_TYPE:
        return _INTEGER_SIZES[serial_type]
    # From here on, each size has two serial types: an even one for bytes, and an odd one for text.
    return (serial_type - _FIRST_STRING_TYPE) // 2


def _decode(serial_type: int, content: bytes) -> Value:
    """Return the value that these bytes encode, given its SQLite serial type."""
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type]
    if serial_type < _FIRST_STRING_TYPE:
        return int.from_bytes(content, signed=True)
    is_text = serial_type % 2 == 1
    return content.decode() if is_text else content


def _read_varint(data: bytes, position: int) -> tuple[int, int]:
    """Decode the variable-length integer at `position`, and return it with the next position.

    Each byte contributes seven bits, most significant first. Its top bit is set if another byte
    follows.
    """
    number = 0
    while True:
        byte = data[position]
        position += 1
        number = (number << 7) | (byte & 0b0111_1111)
        if not byte & 0b1000_0000:
            return number, position
