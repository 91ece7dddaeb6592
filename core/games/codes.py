"""Sets of Mastermind codes, kept as a byte for each: a million strings would be too slow.

Every code has a number, whose digits are its pegs. A `bytes` with one value for each number lets
the standard library score a guess against all the codes at once: `translate` applies a table to
every value, and adding two of them as long integers adds them value by value.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, product
from typing import Self, overload

from core.games.rules import Reply

_BYTE_VALUES = range(256)
# A hint is one byte, with this much for each peg in place and one for each in the wrong place.
_EXACT_POINTS = 8
_NOT_IN_SET = 128  # is added to a code's byte, so that it equals no hint

# Tables for `bytes.translate`
_ADD_ONE = bytes((value + 1) % 256 for value in _BYTE_VALUES)
# A peg in place gets its last point for being a colour in common.
_EXACT_BONUS = bytes(value * (_EXACT_POINTS - 1) % 256 for value in _BYTE_VALUES)
_PENALTY_UNLESS_FLAGGED = bytes(0 if flag else _NOT_IN_SET for flag in _BYTE_VALUES)


class Codes(Sequence[str]):
    """A set of Mastermind codes that can be read as a sequence of strings.

    Every possible code has a number, whose digits are its pegs. The set is stored as one flag byte
    for each number, so that a guess can be scored against all the codes at once.
    """

    def __init__(self, colors: str, pegs: int, flags: bytes) -> None:
        """Make a set of Mastermind codes that each have `pegs` pegs, drawn from `colors`.

        `flags` has a byte for every possible code, which is 1 if the code is in the set.
        """
        self._colors = colors
        self._pegs = pegs
        self._flags = flags
        self._size = flags.count(1)

    @classmethod
    def every(cls, colors: str, pegs: int, *, repeats: bool) -> Self:
        """Return the set of all the codes, or without `repeats`, those with no colour twice."""
        code_count = len(colors) ** pegs
        codes = cls(colors, pegs, flags=b"\1" * code_count)
        if repeats:
            return codes
        # Each of these has a byte for every code, which is 1 if the code has that colour.
        has_color = [codes._count_color(color, cap=1) for color in colors]
        distinct_color_counts = _add_bytewise(has_color)
        # A code has no repeats if it has as many different colours as pegs.
        return cls(colors, pegs, flags=_flag_equal(distinct_color_counts, pegs))

    def groups(self, guess: str, hints: Iterable[Reply]) -> dict[Reply, Self]:
        """Return, for each hint, the codes in this set that would give the guess that hint.

        A hint is a pair: the pegs in the right place, and the right colours in the wrong place.
        """
        encoded_hints = self._encode_hints(guess)
        groups = {}
        for hint in hints:
            exact, misplaced = hint
            flags = _flag_equal(encoded_hints, _EXACT_POINTS * exact + misplaced)
            groups[hint] = type(self)(self._colors, self._pegs, flags)
        return groups

    def _encode_hints(self, guess: str) -> bytes:
        """Return one byte for every possible code, which encodes the hint that it gives a guess.

        The byte is `_EXACT_POINTS * exact + misplaced`. It is the sum of three parts, below.
        """
        # Each peg in common with the guess scores 1, wherever it is.
        in_common = [self._count_color(color, cap=guess.count(color)) for color in set(guess)]
        # A peg in the right place has scored 1 above, and now gets `_EXACT_POINTS - 1` more.
        exact_bonus = self._count_exact(guess).translate(_EXACT_BONUS)
        # A code outside this set, whose flag is 0, scores so much that it equals no real hint.
        penalty = self._flags.translate(_PENALTY_UNLESS_FLAGGED)
        return _add_bytewise([*in_common, exact_bonus, penalty])

    def _count_exact(self, pattern: str) -> bytes:
        """Return one byte for every possible code: how many of its pegs match `pattern` in place.

        With the colours R and G, the codes are RR, RG, GR and GG. The pattern RG gives 1, 2, 0, 1.
        """
        counts = b"\0"  # for the one code of no pegs
        for peg in reversed(pattern):
            # Put each colour in front of the codes so far. Only `peg` itself adds a match.
            one_more = counts.translate(_ADD_ONE)
            counts = b"".join(one_more if color == peg else counts for color in self._colors)
        return counts

    def _count_color(self, color: str, cap: int) -> bytes:
        """Return one byte for every possible code: its pegs of this colour, up to `cap`."""
        counts = self._count_exact(color * self._pegs)
        capping_table = bytes(min(count, cap) for count in _BYTE_VALUES)
        return counts.translate(capping_table)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        """Yield the codes in the set, which are those whose byte in `_flags` is 1."""
        every_code = product(self._colors, repeat=self._pegs)
        for pegs in compress(every_code, self._flags):
            yield "".join(pegs)

    def __contains__(self, code: object) -> bool:
        """Whether a code is in the set, found by reading its pegs as the digits of its number."""
        if not isinstance(code, str) or len(code) != self._pegs:
            return False
        number = 0
        for peg in code:
            if peg not in self._colors:
                return False
            number = number * len(self._colors) + self._colors.index(peg)
        return bool(self._flags[number])

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        """Return the code at an index of this set, or a list of codes for a slice."""
        if isinstance(index, slice):
            return [self._code_with_number(number) for number in self._numbers[index]]
        return self._code_with_number(self._numbers[index])

    @cached_property
    def _numbers(self) -> Sequence[int]:
        """The indices in `_flags` of the codes that are in this set, in ascending order."""
        every_number = range(len(self._flags))
        if self._size == len(every_number):
            return every_number
        return array("L", compress(every_number, self._flags))

    def _code_with_number(self, number: int) -> str:
        """Return the code that has this index among all the possible codes.

        Looking up its two halves in tables is quicker than working out each peg.
        """
        first_halves, second_halves = self._halves
        first, second = divmod(number, len(second_halves))
        return first_halves[first] + second_halves[second]

    @cached_property
    def _halves(self) -> tuple[list[str], list[str]]:
        """Every first half that a code can have, and every second half."""
        half = self._pegs // 2
        first_halves = _every_peg_string(self._colors, half)
        second_halves = _every_peg_string(self._colors, self._pegs - half)
        return first_halves, second_halves


def _every_peg_string(colors: str, pegs: int) -> list[str]:
    """Return every string of this many pegs, in the order of `colors`."""
    return ["".join(row) for row in product(colors, repeat=pegs)]


def _add_bytewise(addends: Sequence[bytes]) -> bytes:
    """Add byte strings of equal length element by element.

    Each is read as one large integer, which is far quicker than a loop over its bytes. No element's
    sum may exceed 255, or it would carry into its neighbour.
    """
    # A generator lets other threads run between additions. `map` would hold the GIL throughout.
    total = sum(int.from_bytes(addend) for addend in addends)
    return total.to_bytes(len(addends[0]))


def _flag_equal(values: bytes, wanted: int) -> bytes:
    """Return a 1 for each byte that has the wanted value, and a 0 for every other."""
    return values.translate(bytes(value == wanted for value in _BYTE_VALUES))
