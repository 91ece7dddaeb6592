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
    """A set of codes that reads as a sequence of strings."""

    def __init__(self, colors: str, pegs: int, flags: bytes) -> None:
        """`flags` has a byte for every possible code, which is 1 if the code is in the set."""
        self._colors = colors
        self._pegs = pegs
        self._flags = flags
        self._size = flags.count(1)

    @classmethod
    def every(cls, colors: str, pegs: int, *, repeats: bool) -> Self:
        """Return all the codes of a game."""
        possible = len(colors) ** pegs
        codes = cls(colors, pegs, flags=b"\1" * possible)
        if repeats:
            return codes
        different_colors = _add_bytewise([codes._count_color(color, most=1) for color in colors])
        return cls(colors, pegs, flags=_flag_equal(different_colors, pegs))

    def groups(self, guess: str, hints: Iterable[Reply]) -> dict[Reply, Self]:
        """Return, for each hint, the codes in this set that give it to the guess."""
        points = self._hint_points(guess)
        groups = {}
        for hint in hints:
            exact, misplaced = hint
            flags = _flag_equal(points, _EXACT_POINTS * exact + misplaced)
            groups[hint] = type(self)(self._colors, self._pegs, flags)
        return groups

    def _hint_points(self, guess: str) -> bytes:
        """Return, for every code, the hint that it gives to a guess, as one byte."""
        in_common = [self._count_color(color, most=guess.count(color)) for color in set(guess)]
        exact_bonus = self._count_exact(guess).translate(_EXACT_BONUS)
        penalty = self._flags.translate(_PENALTY_UNLESS_FLAGGED)
        return _add_bytewise([*in_common, exact_bonus, penalty])

    def _count_exact(self, pattern: str) -> bytes:
        """Return, for every code, how many of its pegs are the same as the pattern's."""
        counts = b"\0"
        # Each step puts a peg of every colour in front of the shorter codes counted so far.
        for peg in reversed(pattern):
            one_more = counts.translate(_ADD_ONE)
            counts = b"".join(one_more if color == peg else counts for color in self._colors)
        return counts

    def _count_color(self, color: str, most: int) -> bytes:
        """Return, for every code, how many of its pegs have a colour, counting up to `most`."""
        counts = self._count_exact(color * self._pegs)
        capped = bytes(min(count, most) for count in _BYTE_VALUES)
        return counts.translate(capped)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        every_code = product(self._colors, repeat=self._pegs)
        for pegs in compress(every_code, self._flags):
            yield "".join(pegs)

    def __contains__(self, code: object) -> bool:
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
        if isinstance(index, slice):
            return [self._spell(number) for number in self._numbers[index]]
        return self._spell(self._numbers[index])

    @cached_property
    def _numbers(self) -> Sequence[int]:
        """The numbers of the codes in this set, in order."""
        every_number = range(len(self._flags))
        if self._size == len(every_number):
            return every_number
        return array("L", compress(every_number, self._flags))

    def _spell(self, number: int) -> str:
        """Return the code that has a number, by looking up its two halves."""
        first_halves, second_halves = self._halves
        first, second = divmod(number, len(second_halves))
        return first_halves[first] + second_halves[second]

    @cached_property
    def _halves(self) -> tuple[list[str], list[str]]:
        """Every first half that a code can have, and every second half."""
        half = self._pegs // 2
        return _every_row(self._colors, half), _every_row(self._colors, self._pegs - half)


def _every_row(colors: str, pegs: int) -> list[str]:
    return ["".join(row) for row in product(colors, repeat=pegs)]


def _add_bytewise(addends: Sequence[bytes]) -> bytes:
    """Add strings of bytes place by place. No sum may exceed 255, or it would carry."""
    # With `map`, other threads would have to wait until the last was added.
    total = sum(int.from_bytes(addend) for addend in addends)
    return total.to_bytes(len(addends[0]))


def _flag_equal(values: bytes, wanted: int) -> bytes:
    """Return a 1 for each byte that has the wanted value, and a 0 for every other."""
    return values.translate(bytes(value == wanted for value in _BYTE_VALUES))
