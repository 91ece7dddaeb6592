"""Decoding the few MessagePack types that wordfreq uses, which spares installing anything."""

from io import BytesIO
from typing import Any

# Each value begins with a tag byte. For a short map, list or string, the tag's offset within its
# range is the number of items or bytes that follow.
_SMALL_NUMBERS = range(0x80)
_SHORT_MAPS = range(0x80, 0x90)
_SHORT_LISTS = range(0x90, 0xA0)
_SHORT_STRINGS = range(0xA0, 0xC0)
_STRING_WITH_ONE_BYTE_SIZE = 0xD9
_LIST_WITH_TWO_BYTE_SIZE = 0xDC


def read_value(stream: BytesIO) -> Any:
    """Decode the next MessagePack value from a stream: a small number, string, list or map.

    Raise `ValueError` for any other type.
    """
    tag = _read_number(stream, width=1)
    if tag in _SMALL_NUMBERS:
        return tag
    # Each short type has a range of tags, and the tag's offset within that range is the length.
    if tag in _SHORT_MAPS:
        return {read_value(stream): read_value(stream) for _ in range(tag - _SHORT_MAPS.start)}
    if tag in _SHORT_LISTS:
        return [read_value(stream) for _ in range(tag - _SHORT_LISTS.start)]
    if tag in _SHORT_STRINGS:
        return stream.read(tag - _SHORT_STRINGS.start).decode()
    if tag == _STRING_WITH_ONE_BYTE_SIZE:
        size = _read_number(stream, width=1)
        return stream.read(size).decode()
    if tag == _LIST_WITH_TWO_BYTE_SIZE:
        size = _read_number(stream, width=2)
        return [read_value(stream) for _ in range(size)]
    raise ValueError(f"unsupported MessagePack tag {tag:#x}")


def _read_number(stream: BytesIO, width: int) -> int:
    """Read an unsigned big-endian integer of `width` bytes."""
    return int.from_bytes(stream.read(width), "big")
