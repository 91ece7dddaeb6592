"""The explanation of a guess on one Wordle board: what to do next time, and then the evidence."""

from collections.abc import Iterable, Sequence

from app.text.comparison import (
    MOST_CONFUSED,
    REAL_CHANCE,
    WELL_CHOSEN,
    GuessComparison,
    praise_prefix,
    why_unlikely,
)
from app.text.position import sentence
from core import Mark
from core.coach.families import family_of, patterns_of
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.risk import ran_needless_risk
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.coach.tiles import Tile, Waste, WastedTiles, is_vowel, separating_places, tiles_of
from core.phrases import a_chance, listed, number, ordinal, percent, spelled_out

SMALL_SLIP = 0.125
"""A slip that costs less than this, one guess in eight games, is still called sound."""

_MOST_LETTERS_NAMED = 3
_MOST_PLACES_NAMED = 2
_MOST_COUNTED = 20  # candidates; of more, a share is easier to picture than a count
_FAIRLY_COMMON = 0.25  # of the candidates
_GOOD_CHANCE = 0.3  # of winning at once, which is reason enough for a guess
_WELL_SPLIT = 0.35  # of the candidates, the most that a guess praised for its split leaves
_FOUND = (Mark.EXACT, Mark.MISPLACED)
_FAR_LIKELIER = 2  # times the next word's chance
_FAR_TOO_MANY_VOWELS = 4
_WORTH_NAMING = 0.15  # bits, for a tile to be named as a merit of its guess


def tile_lesson_text(judgement: Judgement, seen: Iterable[str]) -> str:
    """Return why a guess after the first was good, or what was wrong with it."""
    lesson = TileLesson(judgement, seen)
    match judgement.lesson:
        case Lesson.GOOD:
            return lesson.praise()
        case Lesson.TRAP:
            return lesson.trap()
        case Lesson.LONG_SHOT:
            return lesson.long_shot()
        case Lesson.IGNORED_CLUE:
            return lesson.ignored_clue()
        case Lesson.MISSED_WIN:
            return lesson.missed_win()
        case Lesson.TOO_EAGER:
            return lesson.too_eager()
    if judgement.wasted_tiles:
        return lesson.waste(judgement.wasted_tiles)
    return lesson.weak_split()


class TileLesson(GuessComparison):
    """Builds the explanation of one guess."""

    @property
    def best_as_subject(self) -> str:
        """The best guess, which is called a probe if it can't win, lest it look like a slip."""
        return self.best if self.judgement.best.candidate else f"{self.best}, as a probe,"

    # Good guesses

    def praise(self) -> str:
        judgement = self.judgement
        if judgement.chance_on_board(judgement.played) >= ALL_BUT_CERTAIN:
            return f"{self.played} {self.describe_chance(judgement.played)}."
        confuses_familiar_words = bool(self.confused_words(judgement.played_groups))
        was_a_fair_gamble = (
            self.few_are_left and judgement.played.candidate and confuses_familiar_words
        )
        if judgement.forced or was_a_fair_gamble or self._was_last_try:
            return f"{self.what_was_left()} {self.played} was {self._merit_as_a_try()}."

        merits = ["could win"] if judgement.played.chance >= REAL_CHANCE else []
        opening_words = f"{praise_prefix(judgement)}: {self.played}"
        if self.few_are_left and not confuses_familiar_words:
            merits.append("gets a different reply from each")
            return f"{self.what_was_left()} {opening_words} {_all_of(merits)}."

        merits += self._what_it_tests(judgement.played.guess)
        most_together = judgement.played.largest_group
        if most_together == 1:
            merits.append(f"tells the {self.count_left} apart")
        elif most_together <= _WELL_SPLIT * len(self.board.likely):
            merits.append(f"splits the {self.count_left} well")
        else:
            merits.append(f"does about as much as any guess could with the {self.count_left}")
        return f"{opening_words} {_all_of(merits)}."

    def _merit_as_a_try(self) -> str:
        judgement = self.judgement
        others = [word for word in self.board.likely if word != judgement.played.guess]
        best_other_chance = self.board.chance(others[0]) if others else 0
        if judgement.played.chance >= _FAR_LIKELIER * best_other_chance:
            return "the likeliest"
        return "as good a try as any" if judgement.cost < WELL_CHOSEN else "a fair try"

    def _what_it_tests(self, guess: str) -> list[str]:
        """Return verb phrases on a guess's most telling new letters, and on its moved yellows."""
        telling = [tile for tile in tiles_of(self.board, guess) if tile.worth >= _WORTH_NAMING]
        telling.sort(key=lambda tile: tile.worth, reverse=True)
        return self._describe_tests(telling)

    def _describe_tests(self, tiles: Sequence[Tile]) -> list[str]:
        """Return verb phrases such as "tests S and T" and "tries R fourth" for some tiles."""
        new = [tile for tile in tiles if tile.letter not in self.board.marks]
        moved = [tile for tile in tiles if tile.letter in self.board.marks]
        phrases = []
        if new:
            phrases.append(f"tests {self._letters(new)}")
        if moved and len(new) < _MOST_LETTERS_NAMED:
            phrases.append(f"tries {self._placings(moved[:_MOST_PLACES_NAMED])}")
        return phrases

    # Guesses that should have gone for the win, or shouldn't

    def trap(self) -> str:
        judgement = self.judgement
        trap = judgement.trap
        assert trap, "this lesson is given only if there is a trap"
        assert judgement.tries, "a trap needs a limit on tries"

        tries_after = spelled_out(judgement.tries - 1, "try")
        danger = (
            f"{self.played} could leave {self.count_family(trap)} with {tries_after} to go. "
            f"In all, it runs {a_chance(judgement.played.risk)} of losing."
        )
        risk = judgement.best.risk
        safety = f"cuts the risk to {percent(risk)}" if risk else "leaves no risk"
        look_alikes = tuple(word for word in self.board.likely if trap.pattern in patterns_of(word))
        tested = trap._replace(words=look_alikes).tested_by(judgement.best.guess)
        if len(tested) < 2:  # testing one letter is no quicker than trying the words in turn
            return f"{danger} {self.best_as_subject} {safety}."
        remedy = f"{self.best_as_subject} tests {self.list_symbols(tested)}, and {safety}"
        return f"{danger} Test what differs first: {remedy}."

    def long_shot(self) -> str:
        why = why_unlikely(self.judgement.played.guess, self.rules.lexicon)
        return f"{self.played} {why}. {self._why_best_is_better()}"

    def ignored_clue(self) -> str:
        judgement = self.judgement
        text = f"{self._why_ruled_out()} {self._why_best_is_better()}"
        if ran_needless_risk(judgement.played, judgement.best) and not self._was_last_try:
            return f"{text} {self.played} left you {a_chance(judgement.played.risk)} of losing."
        return text

    def missed_win(self) -> str:
        judgement = self.judgement
        fault = self._why_ruled_out() if judgement.broken_rows else f"{self.played} couldn't win."
        if judgement.chance_on_board(judgement.best) >= ALL_BUT_CERTAIN:
            return f"{fault} {sentence(self.best_guess_chance())}"
        advice = f"With {self.count_left} left, play one of them"
        return f"{fault} {advice}: {self.best_guess_chance()}."

    def too_eager(self) -> str:
        look_alikes = self.judgement.look_alikes
        assert look_alikes, "this lesson is given only if there are look-alikes"
        fault = f"{self.played} tries just one of {self.count_family(look_alikes)}."
        tested = look_alikes.tested_by(self.judgement.best.guess)
        if len(tested) > 1:
            tests = f"tests {self.list_symbols(tested)}"
            return f"{fault} Test several at once: {self.best} can't win, but {tests}."
        tests = _all_of(self._how_best_separates(look_alikes.words))
        return f"{fault} {self.best} can't win, but {tests}."

    def _why_ruled_out(self) -> str:
        row = self.judgement.broken_rows[0]
        objection = self.rules.objection(self.judgement.played.guess, self.board.clues[row])
        return f"Row {row + 1} had ruled {self.played} out: {objection}."

    def _why_best_is_better(self) -> str:
        """Return a sentence on the best guess's chance of winning, or else on what it tests."""
        best = self.judgement.best
        chance = self.judgement.chance_on_board(best)
        tests = self._what_it_tests(best.guess)[:1]
        if self._was_last_try or chance >= _GOOD_CHANCE or (chance and not tests):
            return sentence(self.best_guess_chance())
        if chance >= REAL_CHANCE:
            return sentence(_all_of([self.best_guess_chance(), *tests]))
        tests = tests or ["tells you more"]
        return sentence(f"with {self.count_left} left, {self.best_as_subject} {_all_of(tests)}")

    # Wasted tiles

    def waste(self, wasted: WastedTiles) -> str:
        """Return what some tiles were wasted on, and what the best guess does with them."""
        match wasted.waste:
            case Waste.LETTER:
                return self._weak_letters(wasted)
            case Waste.PLACE:
                return self._weak_place(wasted)
            case Waste.VOWEL:
                return self._too_many_vowels(wasted)
            case Waste.GREEN | Waste.FOUND:
                return self._found_letters(wasted)
            case Waste.DOUBLE:
                fault = self._needless_double(wasted.tiles[0].letter)
            case Waste.ABSENT:
                fault = self.describe_wasted_places(self.judgement.dead_letters)
            case Waste.SAME_PLACE:
                fault = self._same_place(wasted.tiles[0])
        return f"{fault} {self._what_to_test_instead(wasted)}"

    def _what_to_test_instead(self, wasted: WastedTiles) -> str:
        if not wasted.instead or self.judgement.best.chance >= ALL_BUT_CERTAIN:
            return self._why_best_is_better()
        return f"{self.best_as_subject} tests {self._letters(wasted.instead)} instead."

    def _weak_letters(self, wasted: WastedTiles) -> str:
        judgement = self.judgement
        fewest_for_common = _FAIRLY_COMMON * len(self.board.likely)
        # A letter that is fairly common is no fault in itself, but only beside a commoner one.
        rare = [
            tile
            for tile in wasted.tiles
            if judgement.tiles.words_with(tile.letter) < fewest_for_common
        ]
        evidence = listed(self._how_many_have(tile.letter) for tile in wasted.instead)
        if rare:
            having_rare = listed(self._how_many_have(tile.letter) for tile in rare)
            evidence = f"{evidence}, while {having_rare}"
        evidence = f"Of {self._the_words}, {evidence}."

        letters = self._letters(wasted.instead)
        if judgement.opening:
            untested = f"{self.played} leaves {letters} untested"
            return f"{untested}, unlike {self.best}. {evidence}"
        if judgement.cost < SMALL_SLIP:
            return f"A sound guess, though testing {letters} was a shade better. {evidence}"
        best = self.best if judgement.best.candidate else f"the probe {self.best}"
        return f"It was better to test {letters}, as {best} does. {evidence}"

    def _how_many_have(self, letter: str) -> str:
        """Return a clause such as "40% have A" or "one has Z"."""
        count = self.judgement.tiles.words_with(letter)
        is_singular = count == 0 or (count == 1 and self._is_counted)
        verb = "has" if is_singular else "have"
        return f"{self._share(count)} {verb} {self.rules.name(letter)}"

    def _weak_place(self, wasted: WastedTiles) -> str:
        tile = wasted.tiles[0]
        better = wasted.instead[0]
        comparison = self.judgement.tiles
        letter = self.rules.name(tile.letter)
        here = self._of_the_words(comparison.words_with_tile(tile), says_only=True)
        there = self._share(comparison.words_with_tile(better))
        return (
            f"Try a letter where it is likeliest. {self.played} puts {letter} "
            f"{ordinal(tile.place)}, where it is in {here}. {self.best_as_subject} puts it "
            f"{ordinal(better.place)}, where it is in {there}."
        )

    def _too_many_vowels(self, wasted: WastedTiles) -> str:
        new_letters = self.judgement.tiles.new_letters(self.judgement.played.guess)
        vowel_count = sum(map(is_vowel, new_letters))
        fault = "Two vowels are enough: a consonant tells you more than a third does."
        if vowel_count >= _FAR_TOO_MANY_VOWELS:
            too_many = f"{number(vowel_count)} vowels are too many"
            fault = sentence(f"{too_many}: it is consonants that tell words apart")
        consonants = [tile for tile in wasted.instead if not is_vowel(tile.letter)]
        return f"{fault} {self._what_to_test_instead(wasted._replace(instead=consonants))}"

    def _needless_double(self, letter: str) -> str:
        copies = self.judgement.played.guess.count(letter)
        having = self._of_the_words(self.judgement.tiles.words_with(letter, copies), says_only=True)
        name = self.rules.name(letter)
        could_be_double = self.judgement.tiles.words_with(letter, copies) > 0
        advice = "Save doubles for later" if could_be_double else "That double was ruled out"
        return (
            f"{advice}. {self.played} spends {spelled_out(copies, 'place')} on "
            f"{name}, and there are {number(copies)} {name}s in {having}."
        )

    def _same_place(self, tile: Tile) -> str:
        guesses = self.board.guesses
        row = next(row for row, guess in enumerate(guesses) if guess[tile.place] == tile.letter)
        return (
            f"Row {row + 1} showed that {self.rules.name(tile.letter)} isn't "
            f"{ordinal(tile.place)}, so putting it there again told you nothing."
        )

    def _found_letters(self, wasted: WastedTiles) -> str:
        letters = self._letters(sorted(wasted.tiles))
        reuse = f"plays the green {letters} again"
        if wasted.waste is Waste.FOUND:
            marks = self.board.marks
            found = [
                letter for letter in self.judgement.played.guess if marks.get(letter) in _FOUND
            ]
            reuse = f"reuses {self.list_symbols(dict.fromkeys(found))}"
        new_letters = self.judgement.tiles.new_letters
        played = new_letters(self.judgement.played.guess)
        tested = f"only {self.list_symbols(played)}" if played else "no new letter"
        best = self.list_symbols(new_letters(self.judgement.best.guess))
        if self.judgement.cost < SMALL_SLIP:
            return f"A sound guess, though it {reuse}. {self._what_to_test_instead(wasted)}"
        return (
            f"With {self.count_left} left, test as many new letters as you can. "
            f"{self.played} {reuse}, and tests {tested}. {self.best_as_subject} tests {best}."
        )

    # Guesses with no wasted tile

    def weak_split(self) -> str:
        """Return the guess's lower chance, or the words that it leaves together at a cost."""
        judgement = self.judgement
        if self._was_last_try or judgement.lost_chance_decided:
            played = f"{self.played} {self.describe_chance(judgement.played)}"
            return f"Play the likelier word first: {played}, and {self.best_guess_chance()}."
        group = judgement.costliest_group
        if not self._can_name_confusion:
            return self.no_single_fault()
        fault = sentence(self._describe_confusion())
        if judgement.cost < SMALL_SLIP:
            fault = f"A sound guess, though {self._describe_confusion()}."
        return f"{fault} {self.best_as_subject} {_all_of(self._how_best_separates(group))}."

    def no_single_fault(self) -> str:
        """Return what the best guess has, when nothing in the played one is plainly wrong."""
        judgement = self.judgement
        if judgement.cost < SMALL_SLIP:
            return f"{self.played} was a sensible guess: there is no habit to change here."
        return f"{self.played} has no one clear fault. {self._why_best_is_better()}"

    @property
    def _can_name_confusion(self) -> bool:
        return len(self.known_among(self.judgement.costliest_group)) > 1

    def _describe_confusion(self) -> str:
        """Return a clause on the words that the guess leaves together at the greatest cost."""
        group = self.judgement.costliest_group
        if len(group) == 2:
            first, second = map(self.name, group)
            return f"{self.played} can't tell {first} from {second}"
        known = self.known_among(group)
        family = family_of(known)
        if family and len(known) > MOST_CONFUSED:
            return f"{self.played} gets the same reply from {self.count_family(family)}"
        # The words that are named should be ones that the best guess does tell apart.
        split = self.rules.groups(self.judgement.best.guess, known)
        one_of_each_first = dict.fromkeys([*(words[0] for words in split.values()), *known])
        names = [self.name(word) for word in one_of_each_first][:MOST_CONFUSED]
        if len(group) > len(names):
            names = names[: MOST_CONFUSED - 1]
            names.append(f"{number(len(group) - len(names))} more")
        return f"{self.played} can't tell {listed(names)} apart"

    def _how_best_separates(self, words: Sequence[str]) -> list[str]:
        """Return verb phrases on the tiles by which the best guess splits words, and how finely."""
        best = self.judgement.best.guess
        tiles = tiles_of(self.board, best)
        separating = [tiles[place] for place in separating_places(self.rules, best, words)]
        # A letter that every one of the words has can separate them only by its place.
        by_place = [tile for tile in separating if all(tile.letter in word for word in words)]
        by_letter = [tile for tile in separating if tile not in by_place]
        phrases = []
        if by_letter:
            phrases.append(f"tests {self._letters(by_letter, most=len(best))}")
        played = self.judgement.played.guess
        moved = [tile for tile in by_place if played[tile.place] != tile.letter]
        if moved:
            phrases.append(f"tries {self._placings(moved)}")

        most_together = max(map(len, self.rules.groups(best, words).values()))
        if most_together == 1:
            return [*phrases, "so separates them"]
        return [*phrases, f"so leaves at most {number(most_together)} of those together"]

    # Letters, places and shares

    def _letters(self, tiles: Sequence[Tile], most: int = _MOST_LETTERS_NAMED) -> str:
        distinct = list(dict.fromkeys(tile.letter for tile in tiles))
        return self.list_symbols(distinct[:most])

    def _placings(self, tiles: Sequence[Tile]) -> str:
        """Return a phrase such as "R second and E fifth"."""
        return listed(
            f"{self.rules.name(tile.letter)} {ordinal(tile.place)}" for tile in sorted(tiles)
        )

    def _share(self, count: int, *, says_only: bool = False) -> str:
        """Return some of the candidates as a count if they are few, and else as a percentage."""
        total = len(self.board.likely)
        if count == 0:
            return "none"
        if count == total:
            return "all"
        share = number(count) if self._is_counted else f"{max(count / total, 0.01):.0%}"
        return f"only {share}" if says_only else share

    @property
    def _is_counted(self) -> bool:
        return len(self.board.likely) <= _MOST_COUNTED

    def _of_the_words(self, count: int, *, says_only: bool = False) -> str:
        return f"{self._share(count, says_only=says_only)} of {self._the_words}"

    @property
    def _the_words(self) -> str:
        if self.judgement.opening:
            return "the answers"
        return f"the {spelled_out(len(self.board.likely), self.noun)} left"


def _all_of(phrases: Sequence[str]) -> str:
    """Join verb phrases, with a comma before "and" because each may have an "and" of its own."""
    *earlier, last = phrases
    return ", ".join([*earlier, f"and {last}"]) if earlier else last
