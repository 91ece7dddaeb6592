"""Arrays of sets, in which a set is held as the bits of one or more integers."""

import numpy as np

from core.solver.tables.arrays import Array, Flags

BitSets = Array
"""The first axis has the integers that together hold one set, and the others number the sets."""

_BITS_IN_A_BYTE = 8
_WIDEST_INTEGER = 64  # bits


def pack(flags: Flags) -> BitSets:
    """Turn the last axis of an array of flags into sets, in the narrowest integers that fit."""
    *other_axes, flag_count = flags.shape
    dtype = np.min_scalar_type(2 ** min(flag_count, _WIDEST_INTEGER) - 1)
    integer_width = dtype.itemsize * _BITS_IN_A_BYTE
    padding = -flag_count % integer_width  # fills up the last integer
    padded = np.zeros((*other_axes, flag_count + padding), bool)
    padded[..., :flag_count] = flags
    integers = np.packbits(padded).view(dtype).reshape(*other_axes, -1)
    return np.ascontiguousarray(np.moveaxis(integers, -1, 0))


def unpack(sets: BitSets, flag_count: int) -> Flags:
    """Turn one row of sets back into flags, with a row of `flag_count` for each set."""
    bytes_by_set = np.ascontiguousarray(sets.T).view(np.uint8)
    return np.unpackbits(bytes_by_set, axis=1, count=flag_count)


def sizes(sets: BitSets) -> Array:
    """Return the number of members of each set."""
    bit_counts = np.bitwise_count(sets)
    if len(bit_counts) == 1:  # adding up a single row would only copy it
        return np.asarray(bit_counts[0])
    return np.asarray(bit_counts.sum(axis=0, dtype=np.uint16))


def intersect_where(sets: BitSets, others: BitSets, is_wanted: Flags) -> None:
    """Cut each wanted set down to the members that its counterpart in `others` has too."""
    # This is 0 for a wanted set. For any other it is 0 - 1, which wraps round to all the bits.
    kept_anyway = np.subtract(is_wanted, 1, dtype=sets.dtype, casting="unsafe")
    sets &= others | kept_anyway
