"""What each tile of a Wordle guess was worth, and which tiles left it behind the best guess.

A tile is worth what its colour adds to the reply. A guess is compared with the best one tile by
tile, and the kind of waste that accounts for most of the gap is the one to tell the player about.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from math import log2, sqrt
from statistics import fmean
from typing import NamedTuple

from core.board import Board
from core.games.rules import Mark, Reply, Rules, has_repeats
from core.words.letters import unaccented

_VOWELS = "aeiou"
_ENOUGH_VOWELS = 2  # the best openers have one or two
_LEAST_SHORTFALL = 0.04  # bits; a smaller gap is no reason for a cost
_MAIN_SHARE = 1 / 3  # of all the shortfalls, which a kind of waste needs to be called the reason
_MINOR_SHARE = 0.2  # a tile with less than this share of its kind's shortfall isn't named
_CLEARLY_BETTER = 1.4  # times as even a split, for one letter or place to be set against another
_CLEARLY_MORE = 3  # candidates; among only a few words, a high ratio can be a gap of one
_MOST_LETTERS_COMPARED = 2  # each comes with a figure, and more wouldn't read aloud
_SELDOM_DOUBLED = 0.25  # of the candidates


class Waste(Enum):
    """Why a tile told less than those of the best guess."""

    ABSENT = auto()
    """Its letter was known to be out."""
    SAME_PLACE = auto()
    """Its letter is in the word, but was known not to be in that place."""
    DOUBLE = auto()
    """Its letter is in the guess already."""
    GREEN = auto()
    """It was green already."""
    FOUND = auto()
    """Its letter was known to be in the word."""
    VOWEL = auto()
    """It is one of too many vowels."""
    LETTER = auto()
    """Its letter is new, but splits the candidates less evenly than another would."""
    PLACE = auto()
    """The best guess has its letter too, in a place where more candidates do."""


class Tile(NamedTuple):
    """One letter of a guess, in its place."""

    place: int
    letter: str
    worth: float
    """The bits that its colour adds to the reply."""


class WastedTiles(NamedTuple):
    """The tiles of a guess that share a kind of waste, and what the best guess has instead."""

    waste: Waste
    tiles: list[Tile]
    """The most wasteful first."""
    instead: list[Tile]
    """For a poor place, the same letters in the best guess. Otherwise its best new letters."""


class _Shortfall(NamedTuple):
    tile: Tile
    bits: float


def is_vowel(letter: str) -> bool:
    return unaccented(letter) in _VOWELS


def tiles_of(board: Board, guess: str) -> list[Tile]:
    """Return the tiles of a guess, each with its worth.

    Tiles overlap in what they tell. So a tile's worth is the mean of what it tells alone, and of
    what it adds to all the others.
    """
    groups = board.rules.groups(guess, board.likely)
    weights = {reply: board.rules.lexicon.total_weight(words) for reply, words in groups.items()}
    places = range(len(guess))
    in_all = _bits(weights, places)
    tiles = []
    for place in places:
        alone = _bits(weights, [place])
        in_the_others = _bits(weights, [other for other in places if other != place])
        worth = fmean([alone, in_all - in_the_others])
        tiles.append(Tile(place, guess[place], worth))
    return tiles


def _bits(weights: dict[Reply, float], places: Sequence[int]) -> float:
    """Return how much the colours in some places tell, given the weight of each whole reply.

    This is Rényi's entropy of order one half. It favours many groups more than Shannon's does, and
    so follows the coach's costs more closely.
    """
    by_colours: dict[Reply, float] = {}
    for reply, weight in weights.items():
        colours = tuple(reply[place] for place in places)
        by_colours[colours] = by_colours.get(colours, 0) + weight
    total = sum(by_colours.values())
    return 2 * log2(sum(sqrt(weight / total) for weight in by_colours.values()))


def separating_places(rules: Rules, guess: str, words: Sequence[str]) -> list[int]:
    """Return a few places of a guess whose colours alone split some words as its reply does."""
    replies = list(rules.groups(guess, words))

    def group_count(places: Sequence[int]) -> int:
        return len({tuple(reply[place] for place in places) for reply in replies})

    chosen: list[int] = []
    while group_count(chosen) < len(replies):
        chosen.append(max(range(len(guess)), key=lambda place: group_count([*chosen, place])))
    return sorted(chosen)


def _is_clearly_more(count: int, other: int) -> bool:
    return count >= max(_CLEARLY_BETTER * other, other + _CLEARLY_MORE)


@dataclass(frozen=True)
class TileComparison:
    """A guess beside the best one, on a board whose replies mark each place."""

    board: Board
    played: str
    best: str

    @cached_property
    def main_waste(self) -> WastedTiles | None:
        """The tiles that account for most of the gap, or None if no kind of waste does."""
        shortfalls: dict[Waste, list[_Shortfall]] = {}
        for shortfall in self._shortfalls:
            if waste := self._waste_of(shortfall.tile):
                shortfalls.setdefault(waste, []).append(shortfall)
        totals = {waste: sum(each.bits for each in found) for waste, found in shortfalls.items()}
        waste = max(totals, key=totals.__getitem__, default=None)
        in_all = sum(shortfall.bits for shortfall in self._shortfalls)
        if waste is None or totals[waste] < max(_LEAST_SHORTFALL, _MAIN_SHARE * in_all):
            return None

        greatest_first = sorted(shortfalls[waste], key=lambda each: each.bits, reverse=True)
        tiles = [tile for tile, bits in greatest_first if bits >= _MINOR_SHARE * totals[waste]]
        if waste is Waste.PLACE:
            return WastedTiles(waste, tiles, [self._counterparts[tile] for tile in tiles])
        if waste is Waste.LETTER:
            return self._weak_letters(tiles)
        return WastedTiles(waste, tiles, self._better_tiles)

    def _weak_letters(self, tiles: list[Tile]) -> WastedTiles:
        """Return a few weak letters and a few strong ones, each clearly better than them all."""
        weakest_first = sorted(tiles, key=lambda tile: self._evenness(tile.letter))
        weakest = weakest_first[0]
        strong = [tile for tile in self._better_tiles if self._is_better_letter(tile, weakest)]
        strong = strong[:_MOST_LETTERS_COMPARED]
        weak = [tile for tile in weakest_first if self._is_better_letter(strong[-1], tile)]
        return WastedTiles(Waste.LETTER, weak[:_MOST_LETTERS_COMPARED], strong)

    @cached_property
    def _better_tiles(self) -> list[Tile]:
        """The useful new letters that only the best guess has, the most useful first."""
        new = [tile for tile in self._only_in_best if self._is_new_and_useful(tile.letter)]
        best_first = sorted(new, key=lambda tile: self._evenness(tile.letter), reverse=True)
        return list({tile.letter: tile for tile in best_first}.values())

    def words_with(self, letter: str, copies: int = 1) -> int:
        """Return how many likely candidates have a letter at least so many times."""
        return sum(word.count(letter) >= copies for word in self.board.likely)

    def words_with_tile(self, tile: Tile) -> int:
        """Return how many likely candidates have a tile's letter in its place."""
        return sum(word[tile.place] == tile.letter for word in self.board.likely)

    def new_letters(self, guess: str) -> list[str]:
        """Return the distinct letters of a guess that no earlier row had."""
        return [letter for letter in dict.fromkeys(guess) if letter not in self.board.marks]

    @property
    def best_wastes_a_place(self) -> bool:
        """Whether the best guess has a double or a grey letter, and so makes a poor example."""
        return self._grey_count(self.best) > 0 or has_repeats(self.best)

    def _grey_count(self, guess: str) -> int:
        return sum(self.board.marks.get(letter) is Mark.MISS for letter in guess)

    # Pairing the tiles

    @cached_property
    def _played_tiles(self) -> list[Tile]:
        return tiles_of(self.board, self.played)

    @cached_property
    def _best_tiles(self) -> list[Tile]:
        return tiles_of(self.board, self.best)

    @cached_property
    def _counterparts(self) -> dict[Tile, Tile]:
        """For each played tile whose letter the best guess has too, the tile that has it there."""
        pairs = {
            played: best
            for played, best in zip(self._played_tiles, self._best_tiles, strict=True)
            if played.letter == best.letter
        }
        for played in self._played_tiles:
            for best in self._best_tiles:
                are_both_free = played not in pairs and best not in pairs.values()
                if are_both_free and played.letter == best.letter:
                    pairs[played] = best
        return pairs

    @cached_property
    def _only_in_best(self) -> list[Tile]:
        return [tile for tile in self._best_tiles if tile not in self._counterparts.values()]

    @cached_property
    def _shortfalls(self) -> list[_Shortfall]:
        """The played tiles that are behind their counterparts, or else the best guess's others."""
        shortfalls = []
        for tile in self._played_tiles:
            counterpart = self._counterparts.get(tile)
            rivals = [counterpart] if counterpart else self._only_in_best
            bits = fmean(rival.worth for rival in rivals) - tile.worth
            if bits > 0:
                shortfalls.append(_Shortfall(tile, bits))
        return shortfalls

    # Naming the waste

    def _waste_of(self, tile: Tile) -> Waste | None:
        """Return what a player could have seen to be wrong with a tile, if anything."""
        counterpart = self._counterparts.get(tile)
        if counterpart and counterpart.place == tile.place:
            return None
        mark = self.board.marks.get(tile.letter)
        if mark is Mark.MISS:
            has_more_greys = self._grey_count(self.played) > self._grey_count(self.best)
            return Waste.ABSENT if has_more_greys else None
        if (tile.place, tile.letter) in self.board.rules.exact_places(self.board.clues):
            return Waste.GREEN if self._best_has_more_new_letters else None
        if any(guess[tile.place] == tile.letter for guess in self.board.guesses):
            return Waste.SAME_PLACE
        if counterpart:
            return Waste.PLACE if self._is_better_placed(counterpart, tile) else None
        if self._is_needless_double(tile.letter):
            return Waste.DOUBLE
        if mark is not None:
            is_needless = tile.letter not in self.best and self._best_has_more_new_letters
            return Waste.FOUND if is_needless else None
        if is_vowel(tile.letter) and self._has_too_many_vowels:
            return Waste.VOWEL
        return Waste.LETTER if self._has_better_letter_than(tile) else None

    @property
    def _best_has_more_new_letters(self) -> bool:
        return len(self.new_letters(self.best)) > len(self.new_letters(self.played))

    def _is_needless_double(self, letter: str) -> bool:
        copies = self.played.count(letter)
        if copies == 1 or len(set(self.best)) <= len(set(self.played)):
            return False
        return self.words_with(letter, copies) < _SELDOM_DOUBLED * len(self.board.likely)

    @cached_property
    def _has_too_many_vowels(self) -> bool:
        """Whether the guess tests more than two new vowels, where consonants would tell more."""
        played = self._new_vowel_count(self.played)
        if played <= max(_ENOUGH_VOWELS, self._new_vowel_count(self.best)):
            return False
        # Three vowels may just be the wrong three, if the best letter that they lack is a fourth.
        lacks_a_vowel_most = any(is_vowel(tile.letter) for tile in self._better_tiles[:1])
        return played > _ENOUGH_VOWELS + 1 or not lacks_a_vowel_most

    def _new_vowel_count(self, guess: str) -> int:
        return sum(map(is_vowel, self.new_letters(guess)))

    def _has_better_letter_than(self, tile: Tile) -> bool:
        return any(self._is_better_letter(better, tile) for better in self._better_tiles)

    def _is_better_letter(self, better: Tile, tile: Tile) -> bool:
        return _is_clearly_more(self._evenness(better.letter), self._evenness(tile.letter))

    def _is_better_placed(self, better: Tile, tile: Tile) -> bool:
        """Whether a tile has its letter where it is likeliest, and far likelier than in another."""
        chances = [
            sum(chance for word, chance in self.board.odds if word[place] == better.letter)
            for place in range(len(self.best))
        ]
        is_likeliest = chances[better.place] == max(chances)
        having_better = self.words_with_tile(better)
        return is_likeliest and _is_clearly_more(having_better, self.words_with_tile(tile))

    def _is_new_and_useful(self, letter: str) -> bool:
        is_new = letter not in self.board.marks and letter not in self.played
        return is_new and self._evenness(letter) > 0

    @cached_property
    def _letter_counts(self) -> Counter[str]:
        return Counter(letter for word in self.board.likely for letter in set(word))

    def _evenness(self, letter: str) -> int:
        """Return the smaller of two counts: the candidates with a letter, and those without."""
        having = self._letter_counts[letter]
        return min(having, len(self.board.likely) - having)
