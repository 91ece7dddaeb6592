"""Phrases that compare the guess that was played with the best one."""

from collections.abc import Mapping, Sequence

from app.text.position import BoardPhrases, sentence
from core import Lexicon, Reply, Suggestion
from core.coach.families import largest_family
from core.coach.lessons import Judgement
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.phrases import a_chance, number, spelled_out
from core.words.language import ENGLISH

REAL_CHANCE = 0.1
"""From this chance of winning at once, the chance is worth a mention."""

MOST_CONFUSED = 4
"""The maximum number of words that a sentence lists as getting the same reply."""

WELL_CHOSEN = 0.01
"""A good guess that costs less than this is called well chosen."""

_FAMILIAR_FREQUENCY = 3
"""The Zipf frequency from which a word is called an unusual answer, and not a rare one."""

_CERTAIN = 1 - 1e-9
"""A chance of 1, allowing for rounding in the sum of the candidates' odds."""

_CLEAR_RATIO = 1.1
"""The ratio from which two chances, numbers of groups or sizes of group clearly differ."""

NEARLY_AS_GOOD = 0.1
"""A guess is called nearly as good as the best if it costs fewer extra guesses than this."""

_VISIBLE_GAP = 0.1
"""How far apart two averages must be to differ when they are shown to one decimal place."""

_MOST_OF_THE_COST = 0.6
"""If the lost chance of an immediate win is this share of a guess's cost, it is the main cause."""

_WORTH_TESTING = 1 / 8
"""The share of the candidates that must have a letter for testing it to be worth a mention."""

_MOST_LETTERS_NAMED = 3

_Groups = Mapping[Reply, Sequence[str]]
"""The candidates, grouped by the reply that each would give to one guess."""


def praise_prefix(judgement: Judgement) -> str:
    """Return the first words of praise for a good guess, which are stronger for a lower cost."""
    return "Well chosen" if judgement.cost < WELL_CHOSEN else "A good guess"


def why_unlikely(word: str, lexicon: Lexicon) -> str:
    """Return a verb phrase on why a word is an unlikely answer, to follow the word itself."""
    if word in lexicon.inflected:
        return f"is {_name_inflection(word, lexicon)}, which is hardly ever the answer"
    answers_are_equally_likely = not lexicon.weights
    if answers_are_equally_likely:
        # No answer is less likely than another, so an unlikely word isn't an answer at all.
        return "fits the clues, but isn't one of this game's answers"
    if lexicon.frequency.get(word, 0) >= _FAMILIAR_FREQUENCY:
        return "fits the clues, but would be an unusual answer"
    return "is too rare to be a likely answer"


def _name_inflection(word: str, lexicon: Lexicon) -> str:
    """Return what kind of inflection a word is, such as "a past tense".

    An English inflection is a plural or -S form if it ends in S, and is otherwise taken for a past
    tense. Any other language gets "an inflected form".
    """
    if lexicon.language and lexicon.language.code != ENGLISH:
        return "an inflected form"
    if word.endswith("s"):
        return "a plural or an -S form"
    return "a past tense"


def _largest_size(groups: _Groups) -> int:
    return max(len(group) for group in groups.values())


def _expected_size(groups: _Groups) -> float:
    """Return the expected number of candidates left after a guess that makes these groups.

    The secret is in a group with a probability proportional to the group's size, so this is the
    mean of the sizes, weighted by size.
    """
    sizes = [len(group) for group in groups.values()]
    return sum(size**2 for size in sizes) / sum(sizes)


class GuessComparison(BoardPhrases):
    """Builds phrases that compare the guess that was played with the best guess, for a review.

    A guess splits the candidates into groups, one for each reply that it could get. More and
    smaller groups are better. A guess's cost is the number of extra guesses that it is expected to
    take, compared with the best guess.
    """

    def __init__(self, judgement: Judgement) -> None:
        """Prepare to write sentences that compare a judged guess with the best one."""
        super().__init__(judgement.board, seen=[judgement.played.guess])
        self.judgement = judgement
        self.played = self.name(judgement.played.guess)
        """The guess that was played, as it is written in a sentence."""
        self.best = self.name(judgement.best.guess)
        """The best guess, as it is written in a sentence."""

    @property
    def best_as_subject(self) -> str:
        """The best guess as the subject of a sentence: "CRANE" or "CRABS, as a probe,".

        A probe is a guess that is played only for information. An inflected word that can't win is
        labelled as one, because players are otherwise advised that such words are poor guesses.
        """
        is_inflected = self.judgement.best.guess in self.rules.lexicon.inflected
        could_win = self.judgement.best.candidate
        if is_inflected and not could_win:
            return f"{self.best}, as a probe,"
        return self.best

    def describe_wasted_places(self, symbols: Sequence[str]) -> str:
        """Return a sentence like "STARE spent two places on S and T, which you knew were out."

        `symbols` has a symbol once for each place that the guess spent on it.
        """
        distinct = list(dict.fromkeys(symbols))
        places = spelled_out(len(symbols), "place")
        verb = "was" if len(distinct) == 1 else "were"
        return (
            f"{self.played} spent {places} on {self.list_symbols(distinct)}, "
            f"which you knew {verb} out."
        )

    # Chances of winning at once

    def describe_chance(self, guess: Suggestion) -> str:
        """Return a guess's chance of winning, as words that follow its name: "had a 20% chance"."""
        chance = self.judgement.chance_on_board(guess)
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
        return self.judgement.chance_on_board(self.judgement.played)

    @property
    def _best_chance(self) -> float:
        return self.judgement.chance_on_board(self.judgement.best)

    # How the guesses split the candidates

    def confused_words(self, groups: _Groups) -> list[str]:
        """Return the largest set of familiar words that a guess can't distinguish.

        `groups` has the candidates grouped by their reply to the guess. Words that the player is
        unlikely to know are ignored. The result is empty if no two familiar words share a reply.
        """
        known_groups = [self.known_among(group) for group in groups.values()]
        largest = max(known_groups, key=len)
        return largest if len(largest) > 1 else []

    def split_advantage(self) -> str:
        """Return a verb phrase on how the best guess splits the candidates better than yours.

        A group is the candidates that give a guess the same reply. The phrase is the first that is
        true of these: "tells them all apart", "makes nine groups to your five", and "leaves two at
        most to your four". If none is, the result is "".
        """
        played_groups = self.judgement.played_groups
        best_groups = self.judgement.best_groups
        if self.confused_words(played_groups) and not self.confused_words(best_groups):
            return "tells them apart" if self.few_are_left else "tells them all apart"

        if len(best_groups) > len(played_groups) and not self._should_compare_largest_groups:
            groups = spelled_out(len(best_groups), "group")
            return f"makes {groups} to your {number(len(played_groups))}"

        played_largest = _largest_size(played_groups)
        best_largest = _largest_size(best_groups)
        if best_largest < played_largest:
            return f"leaves {number(best_largest)} at most to your {number(played_largest)}"
        return ""

    @property
    def _was_last_try(self) -> bool:
        """Whether the guess was played with only one try left."""
        tries_left_before_guess = self.judgement.tries
        return tries_left_before_guess == 1

    @property
    def _leaves_a_clearly_larger_group(self) -> bool:
        """Whether the played guess's worst case leaves clearly more candidates than the best's."""
        played_largest = _largest_size(self.judgement.played_groups)
        best_largest = _largest_size(self.judgement.best_groups)
        return played_largest >= _CLEAR_RATIO * best_largest

    @property
    def _should_compare_largest_groups(self) -> bool:
        """Whether to compare the two guesses by their largest groups, not their numbers of groups.

        A group is the candidates that give a guess the same reply. A game such as Jotto, whose
        replies ignore position, has so few replies that the number of groups says little. There
        the largest groups are used, if they clearly differ.
        """
        return not self.rules.positional and self._leaves_a_clearly_larger_group

    def _best_splits_up(self, words: Sequence[str]) -> bool:
        """Whether the best guess distinguishes at least two of these words by their replies."""
        return len(self.rules.groups(self.judgement.best.guess, words)) > 1

    # Why the best guess is better

    def why_best_is_better(self) -> str:
        """Return a sentence on why the best guess is better than the one that was played.

        It gives the best guess's chance of winning at once, or how it splits the candidates, or
        both. On the last try, only the chance matters.
        """
        if self._was_last_try:
            return sentence(self.best_guess_chance())

        is_likelier = self._best_chance > _CLEAR_RATIO * self._played_chance
        advantage = self.split_advantage()
        if not advantage:  # the best guess's split is no better by any simple measure
            if is_likelier:
                return sentence(self.best_guess_chance())
            return self._why_best_finishes_sooner()

        if is_likelier and self._best_chance >= REAL_CHANCE:
            familiar_candidate_count = len(self.known_left)
            if familiar_candidate_count <= 2:  # too few for the split to be worth describing
                return sentence(self.best_guess_chance())
            return sentence(f"{self.best_guess_chance()}, and {advantage}")
        return sentence(self._best_guess_clause(advantage))

    def _best_guess_clause(self, effect: str) -> str:
        """Return a clause with the best guess as its subject and `effect` as its verb phrase.

        If the guess tests useful new letters, they are named too. With the effect "makes nine
        groups", the result might be "CLINT tests C and L, and makes nine groups".
        """
        letters = self._useful_new_letters() if self.rules.has_words else []
        if not letters:
            return f"{self.best_as_subject} {effect}"
        return f"{self.best_as_subject} tests {self.list_symbols(letters)}, and {effect}"

    def _useful_new_letters(self) -> list[str]:
        """Return the few most informative untried letters that only the best guess contains.

        A letter qualifies if a fair share of the candidates have it, but not all. The nearer that
        share is to a half, the more informative the letter, and the earlier it is in the list.
        """
        judgement = self.judgement
        candidate_count = len(self.board.likely)
        count_by_letter = judgement.symbol_counts

        useful = []
        for letter in judgement.untried_symbols(judgement.best.guess):
            is_informative = (
                _WORTH_TESTING * candidate_count <= count_by_letter[letter] < candidate_count
            )
            if is_informative and letter not in judgement.played.guess:
                useful.append(letter)
        useful.sort(key=lambda letter: abs(count_by_letter[letter] - candidate_count / 2))
        return useful[:_MOST_LETTERS_NAMED]

    def _why_best_finishes_sooner(self) -> str:
        """Return a sentence on why the best guess is better, when no obvious measure shows it.

        The first reason that applies is used: it splits up a family of similar words, it leaves
        fewer candidates on average, or it makes more groups. Failing those, the sentence only says
        how far apart the two guesses are.
        """
        played_groups = self.judgement.played_groups
        best_groups = self.judgement.best_groups
        best = self.best_as_subject

        # A family is a set of look-alike words, such as those that fit _ATCH.
        families = [largest_family(self.rules, group) for group in played_groups.values()]
        largest = max(families, key=lambda family: len(family.words))
        is_more_than_a_pair = len(largest.words) > 2
        if is_more_than_a_pair and self._best_splits_up(largest.words):
            look_alikes = self.count_family(largest)
            return sentence(f"{best} splits up {look_alikes} that yours leaves together")

        played_mean = _expected_size(played_groups)
        best_mean = _expected_size(best_groups)
        if best_mean < played_mean - _VISIBLE_GAP:
            return sentence(f"{best} leaves {best_mean:.1f} on average to your {played_mean:.1f}")

        if len(best_groups) > len(played_groups):
            return sentence(f"{best} {self.split_advantage()}")

        cost = self.judgement.cost
        if cost < NEARLY_AS_GOOD:
            return f"It was nearly as good as {self.best}."
        return sentence(
            f"{best} splits them no finer, but played out to the end it "
            f"finishes {cost:.2f} of a guess sooner"
        )

    # The lesson of a guess with no particular fault

    def explain_weak_split(self) -> str:
        """Return an explanation for a guess whose only fault is splitting the candidates poorly.

        The first of these that fits is described:
        1. The guess's lower chance of winning at once.
        2. A few words that it can't distinguish.
        3. How few groups it makes, where a group is the candidates that give it the same reply.
        4. The size of its largest group.
        """
        judgement = self.judgement
        confused = self.confused_words(judgement.played_groups)
        lost_chance = self._best_chance - self._played_chance
        # A win now saves about one guess, so a chance can be compared with a cost in guesses.
        chance_is_the_cause = lost_chance >= _MOST_OF_THE_COST * judgement.cost
        # The split doesn't matter on the last try, or if the guess told all familiar words apart.
        split_is_irrelevant = self._was_last_try or not confused
        if split_is_irrelevant or chance_is_the_cause:
            return self._compare_chances()

        if self.few_are_left:
            confusion = self._describe_confusion(confused)
            return f"{self.what_was_left()} {confusion}. {self.why_best_is_better()}"
        if len(confused) <= MOST_CONFUSED and self._best_splits_up(confused):
            confusion = self._describe_confusion(confused)
            return f"Of the {self.count_left}, {confusion}. {self.why_best_is_better()}"

        played_group_count = len(judgement.played_groups)
        makes_more_groups = len(judgement.best_groups) >= _CLEAR_RATIO * played_group_count
        if makes_more_groups and not self._should_compare_largest_groups:
            return self._compare_group_counts()
        return self._compare_largest_groups()

    def _compare_chances(self) -> str:
        """Return sentences on the candidates, the played guess's chance, and the best guess."""
        played = f"{self.played} {self.describe_chance(self.judgement.played)}."
        if self._best_chance > self._played_chance:
            best = sentence(self.best_guess_chance())
        else:
            best = self.why_best_is_better()
        return f"{self.what_was_left()} {played} {best}"

    def _describe_confusion(self, words: Sequence[str]) -> str:
        """Return a clause saying that the played guess can't distinguish these words."""
        # `words` are among the candidates that the player would know, and may be all of those.
        confuses_them_all = len(words) == len(self.known_left)
        if confuses_them_all:
            return f"{self.played} gets the same reply from each"
        if len(words) == 2:
            first, second = words
            return f"{self.played} can't tell {self.name(first)} from {self.name(second)}"
        return f"{self.played} can't tell {self.list_words(words)} apart"

    def _compare_group_counts(self) -> str:
        """Return sentences on how many groups each of the two guesses makes."""
        played_groups = spelled_out(len(self.judgement.played_groups), "group")
        best_groups = number(len(self.judgement.best_groups))
        best = self._best_guess_clause(f"makes {best_groups}")
        return f"{self.played} sorts the {self.count_left} into {played_groups}. {best}."

    def _compare_largest_groups(self) -> str:
        """Return sentences that compare how many candidates each guess leaves at worst.

        If those numbers are close, another reason for preferring the best guess is given.
        """
        played_largest = number(_largest_size(self.judgement.played_groups))
        played = f"{self.played} could leave {played_largest} of the {self.count_left}."
        if not self._leaves_a_clearly_larger_group:
            return f"{played} {self._why_best_finishes_sooner()}"

        best_largest = number(_largest_size(self.judgement.best_groups))
        best = self._best_guess_clause(f"leaves {best_largest} at most")
        return f"{played} {best}."
