"""Sets of Mastermind codes, kept as a byte for each: a million strings would be too slow.

Every code has a number, whose digits are its pegs. A `bytes` with one value for each number lets
the standard library score a guess against all the codes at once.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, product
from typing import Self, overload

from core.games.rules import Reply

_PLUS_ONE = bytes(range(1, 256)) + b"\0"
_EXACT = 8  # a hint as one byte: eight for each peg in place, one for each in the wrong place


class Codes(Sequence[str]):
    def __init__(self, colors: str, pegs: int, flags: bytes) -> None:
        self._colors, self._pegs, self._flags = colors, pegs, flags
        self._size = flags.count(1)

    @classmethod
    def every(cls, colors: str, pegs: int, *, repeats: bool) -> Self:
        codes = cls(colors, pegs, b"\1" * len(colors) ** pegs)
        if repeats:
            return codes
        distinct = _sum(codes._common(color, 1) for color in colors)
        return cls(colors, pegs, _equal(distinct, pegs))

    def groups(self, guess: str, hints: Iterable[Reply]) -> dict[Reply, Self]:
        """Those of these codes against which the guess gets each hint."""
        exact = self._matches(guess).translate(bytes(n * (_EXACT - 1) % 256 for n in range(256)))
        common = [self._common(color, guess.count(color)) for color in set(guess)]
        absent = self._flags.translate(b"\x80" + bytes(255))
        scored = _sum([exact, *common, absent])
        return {
            hint: type(self)(self._colors, self._pegs, _equal(scored, _EXACT * hint[0] + hint[1]))
            for hint in hints
        }

    def _matches(self, pattern: str) -> bytes:
        """For each code, how many of its pegs are the same as the pattern's."""
        counts = b"\0"
        for peg in reversed(pattern):
            more = counts.translate(_PLUS_ONE)
            counts = b"".join(more if color == peg else counts for color in self._colors)
        return counts

    def _common(self, color: str, most: int) -> bytes:
        return self._matches(color * self._pegs).translate(bytes(min(n, most) for n in range(256)))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[str]:
        for pegs in compress(product(self._colors, repeat=self._pegs), self._flags):
            yield "".join(pegs)

    def __contains__(self, code: object) -> bool:
        if not isinstance(code, str) or len(code) != self._pegs or set(code) - set(self._colors):
            return False
        digits = "".join(str(self._colors.index(peg)) for peg in code)
        return bool(self._flags[int(digits, len(self._colors))])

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
        every = range(len(self._flags))
        return every if self._size == len(every) else array("L", compress(every, self._flags))

    def _spell(self, number: int) -> str:
        starts, ends = self._halves
        start, end = divmod(number, len(ends))
        return starts[start] + ends[end]

    @cached_property
    def _halves(self) -> list[list[str]]:
        lengths = self._pegs // 2, self._pegs - self._pegs // 2
        return [list(map("".join, product(self._colors, repeat=n))) for n in lengths]


def _sum(addends: Iterable[bytes]) -> bytes:
    """Byte by byte, as one long number in which nothing carries."""
    parts = list(addends)
    # Not `map`, which would keep other threads waiting until the last was added.
    return sum(int.from_bytes(part) for part in parts).to_bytes(len(parts[0]))


def _equal(values: bytes, wanted: int) -> bytes:
    return values.translate(bytes(value == wanted for value in range(256)))
