"""Phrases that compare the guess that was played with the best one."""

from collections.abc import Mapping, Sequence

from app.text.position import BoardPhrases, sentence
from core import Reply, Suggestion
from core.coach.families import largest_family
from core.coach.lessons import Judgement
from core.phrases import a_chance, number, spelled_out

REAL_CHANCE = 0.1
"""From this chance of winning at once, the chance is worth a mention."""

ALL_BUT_CERTAIN = 0.85
"""From this chance of winning at once, a guess is called all but certain."""

MOST_CONFUSED = 4
"""The most words that a sentence names as getting the same reply."""

_CERTAIN = 1 - 1e-9
"""A chance of 1, allowing for rounding in the sum of the candidates' odds."""

_CLEARLY = 1.1
"""The ratio from which two chances, numbers of groups or sizes of group clearly differ."""

_NEARLY_AS_GOOD = 0.1
"""A guess that costs less than this, for no reason that can be shown, is nearly as good."""

_VISIBLE_GAP = 0.1
"""How far apart two averages must be to differ when they are shown to one decimal place."""

_MOST_OF_THE_COST = 0.6
"""The share of a guess's cost from which the lost chance of winning at once is the cause."""

_WORTH_TESTING = 1 / 8
"""The share of the candidates that must have a letter for testing it to be worth a mention."""

_MOST_LETTERS_NAMED = 3

_Groups = Mapping[Reply, Sequence[str]]


def _largest_size(groups: _Groups) -> int:
    return max(len(group) for group in groups.values())


def _expected_size(groups: _Groups) -> float:
    """Return the size of the group that the secret is in, on average."""
    sizes = [len(group) for group in groups.values()]
    return sum(size**2 for size in sizes) / sum(sizes)


class GuessComparison(BoardPhrases):
    """A writer of phrases that compare the guess that was played with the best one."""

    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement.board, seen=[judgement.played.guess])
        self.judgement = judgement
        self.played = self.name(judgement.played.guess)
        """The name of the guess that was played."""
        self.best = self.name(judgement.best.guess)
        """The name of the best guess."""

    @property
    def best_as_subject(self) -> str:
        """The name of the best guess, to stand before a verb.

        An inflected word that can't win is called a probe, or it would seem a long shot itself.
        """
        best = self.judgement.best
        if best.guess in self.rules.lexicon.inflected and not best.candidate:
            return f"{self.best}, as a probe,"
        return self.best

    # Chances of winning at once

    def describe_chance(self, guess: Suggestion) -> str:
        """Return a guess's chance of winning, as words that follow its name: "had a 20% chance"."""
        chance = self.judgement.chance(guess)
        if chance >= _CERTAIN:
            return f"was the only {self.board.likely_noun} left"
        if chance >= ALL_BUT_CERTAIN:
            return "was all but certain"
        if chance:
            return f"had {a_chance(chance)}"
        return "couldn't win"

    def best_guess_chance(self) -> str:
        """Return a clause on the best guess's chance of winning: "CRANE had a 20% chance"."""
        return f"{self.best_as_subject} {self.describe_chance(self.judgement.best)}"

    @property
    def _played_chance(self) -> float:
        return self.judgement.chance(self.judgement.played)

    @property
    def _best_chance(self) -> float:
        return self.judgement.chance(self.judgement.best)

    # How the guesses split the candidates

    def confused_words(self, groups: _Groups) -> list[str]:
        """Return the most known words that share a reply, or none if each has its own."""
        known_groups = [self.known_among(group) for group in groups.values()]
        largest = max(known_groups, key=len)
        return largest if len(largest) > 1 else []

    def split_advantage(self) -> str:
        """Return how the best guess splits the candidates better, as words that follow its name.

        It is "" if no simple figure shows an advantage.
        """
        played_groups = self.judgement.played_groups
        best_groups = self.judgement.best_groups
        if self.confused_words(played_groups) and not self.confused_words(best_groups):
            return "tells them apart" if self.few_are_left else "tells them all apart"

        if len(best_groups) > len(played_groups) and not self._size_says_more_than_count:
            groups = spelled_out(len(best_groups), "group")
            return f"makes {groups} to your {number(len(played_groups))}"

        played_largest = _largest_size(played_groups)
        best_largest = _largest_size(best_groups)
        if best_largest < played_largest:
            return f"leaves {number(best_largest)} at most to your {number(played_largest)}"
        return ""

    @property
    def _leaves_a_clearly_larger_group(self) -> bool:
        """Whether the played guess could leave clearly more candidates than the best one."""
        played_largest = _largest_size(self.judgement.played_groups)
        best_largest = _largest_size(self.judgement.best_groups)
        return played_largest >= _CLEARLY * best_largest

    @property
    def _size_says_more_than_count(self) -> bool:
        """Whether to compare the guesses by their largest groups, and not by how many they make.

        A game that ignores positions has so few replies that their number says little.
        """
        return not self.rules.positional and self._leaves_a_clearly_larger_group

    def _best_splits_up(self, words: Sequence[str]) -> bool:
        """Whether the best guess gets more than one reply from these words."""
        return len(self.rules.groups(self.judgement.best.guess, words)) > 1

    # Why the best guess is better

    def why_best_is_better(self) -> str:
        """Return a sentence on the best guess, to follow one on the played guess's fault."""
        if self.judgement.tries == 1:
            return sentence(self.best_guess_chance())

        is_likelier = self._best_chance > _CLEARLY * self._played_chance
        advantage = self.split_advantage()
        if not advantage:
            if is_likelier:
                return sentence(self.best_guess_chance())
            return self._why_best_finishes_sooner()

        if is_likelier and self._best_chance >= REAL_CHANCE:
            if len(self.known_left) <= 2:  # there is nothing to split
                return sentence(self.best_guess_chance())
            return sentence(f"{self.best_guess_chance()}, and {advantage}")
        return sentence(self._best_tests_letters_and(advantage))

    def _best_tests_letters_and(self, effect: str) -> str:
        """Return "CLINT tests C and L, and <effect>", or without the letters if none stands out."""
        letters = self._useful_new_letters() if self.rules.has_words else []
        if not letters:
            return f"{self.best_as_subject} {effect}"
        return f"{self.best_as_subject} tests {self.list_symbols(letters)}, and {effect}"

    def _useful_new_letters(self) -> list[str]:
        """Return the new letters, only in the best guess, that come nearest to halving the rest."""
        judgement = self.judgement
        candidates = len(self.board.likely)
        candidates_with = judgement.symbol_counts

        useful = []
        for letter in judgement.untried_symbols(judgement.best.guess):
            divides = _WORTH_TESTING * candidates <= candidates_with[letter] < candidates
            if divides and letter not in judgement.played.guess:
                useful.append(letter)
        useful.sort(key=lambda letter: abs(candidates_with[letter] - candidates / 2))
        return useful[:_MOST_LETTERS_NAMED]

    def _why_best_finishes_sooner(self) -> str:
        """Return a sentence on the best guess, for when its groups look much like the other's."""
        played_groups = self.judgement.played_groups
        best_groups = self.judgement.best_groups
        best = self.best_as_subject

        families = [largest_family(self.rules, group) for group in played_groups.values()]
        family = max(families, key=lambda family: len(family.words))
        if len(family.words) > 2 and self._best_splits_up(family.words):
            look_alikes = self.count_family(family)
            return sentence(f"{best} splits up {look_alikes} that yours leaves together")

        played_mean = _expected_size(played_groups)
        best_mean = _expected_size(best_groups)
        if best_mean < played_mean - _VISIBLE_GAP:
            return sentence(f"{best} leaves {best_mean:.1f} on average to your {played_mean:.1f}")

        if len(best_groups) > len(played_groups):
            return sentence(f"{best} {self.split_advantage()}")

        cost = self.judgement.cost
        if cost < _NEARLY_AS_GOOD:
            return f"It was nearly as good as {self.best}."
        return sentence(
            f"{best} splits them no finer, but played out to the end it "
            f"finishes {cost:.2f} of a guess sooner"
        )

    # The lesson of a guess with no particular fault

    def explain_weak_split(self) -> str:
        """Return the lesson of a guess that splits badly, by the figure that differs most."""
        judgement = self.judgement
        confused = self.confused_words(judgement.played_groups)
        lost_chance = self._best_chance - self._played_chance
        chance_is_the_cause = lost_chance >= _MOST_OF_THE_COST * judgement.cost
        if judgement.tries == 1 or not confused or chance_is_the_cause:
            return self._compare_chances()

        if self.few_are_left:
            confusion = self._describe_confusion(confused)
            return f"{self.what_was_left()} {confusion}. {self.why_best_is_better()}"
        if len(confused) <= MOST_CONFUSED and self._best_splits_up(confused):
            confusion = self._describe_confusion(confused)
            return f"Of the {self.count_left}, {confusion}. {self.why_best_is_better()}"

        makes_more_groups = len(judgement.best_groups) >= _CLEARLY * len(judgement.played_groups)
        if makes_more_groups and not self._size_says_more_than_count:
            return self._compare_group_counts()
        return self._compare_largest_groups()

    def _compare_chances(self) -> str:
        """Return sentences on what was left, the played guess's chance and the best guess."""
        played = f"{self.played} {self.describe_chance(self.judgement.played)}."
        if self._best_chance > self._played_chance:
            best = sentence(self.best_guess_chance())
        else:
            best = self.why_best_is_better()
        return f"{self.what_was_left()} {played} {best}"

    def _describe_confusion(self, words: Sequence[str]) -> str:
        """Return a clause that says that the played guess gets one reply from all these words."""
        if len(words) == len(self.known_left):
            return f"{self.played} gets the same reply from each"
        if len(words) == 2:
            first, second = words
            return f"{self.played} can't tell {self.name(first)} from {self.name(second)}"
        return f"{self.played} can't tell {self.list_words(words)} apart"

    def _compare_group_counts(self) -> str:
        """Return sentences on how many groups each of the two guesses makes."""
        played_groups = spelled_out(len(self.judgement.played_groups), "group")
        best_groups = number(len(self.judgement.best_groups))
        best = self._best_tests_letters_and(f"makes {best_groups}")
        return f"{self.played} sorts the {self.count_left} into {played_groups}. {best}."

    def _compare_largest_groups(self) -> str:
        """Return sentences on the most that the played guess could leave, and on the best guess."""
        played_largest = number(_largest_size(self.judgement.played_groups))
        played = f"{self.played} could leave {played_largest} of the {self.count_left}."
        if not self._leaves_a_clearly_larger_group:
            return f"{played} {self._why_best_finishes_sooner()}"

        best_largest = number(_largest_size(self.judgement.best_groups))
        best = self._best_tests_letters_and(f"leaves {best_largest} at most")
        return f"{played} {best}."
