"""The one thing to learn from a guess, in a player's words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from core.advice import Suggestion
from core.board import Board
from core.phrases import counted, listed, number, percent
from core.rules import Mark, Rules

GOOD = 94
"""The skill from which a guess is as good as makes no difference: a twentieth of a guess."""

_FAIR_CHANCE = 0.15  # of a win, that is worth going for
_INTERCHANGEABLE = 12  # candidates; among more, choosing one is always a choice
_REAL_RISK = 0.002  # of losing; a smaller one comes of words that nobody would choose
_FAVOURED = 1.1  # times an even chance, from which a word counts as likelier than others
_NOTABLE = 0.05  # of the candidates' weight, for a family to be the lesson
_SEARCHED = 3000  # candidates; more aren't looked through for a family


class Lesson(StrEnum):
    """A guess gets the first of these that fits."""

    REPEAT = "repeat"
    TRAP = "trap"
    GOOD = "good"
    MISSED_WIN = "missed-win"
    DEAD_LETTERS = "dead-letters"
    WEAK_SPLIT = "weak-split"


def family(rules: Rules, words: Sequence[str]) -> tuple[str, list[str]]:
    """The most words that are nearly the same, and the pattern that they share, if any."""

    def patterns(word: str) -> list[str]:
        if not rules.positional:
            return ["".join(sorted(word))]
        return [f"{word[:n]}_{word[n + 1 :]}" for n in range(len(word))]

    [(pattern, _)] = Counter(each for word in words for each in patterns(word)).most_common(1)
    return pattern if rules.positional else "", [w for w in words if pattern in patterns(w)]


@dataclass(frozen=True)
class Judgement:
    """A guess beside the solver's best, on the unsolved boards as they stood before it."""

    boards: tuple[Board, ...]
    tries: int | None
    played: Suggestion
    best: Suggestion
    skill: int
    proved: bool
    everyday: bool = False
    """Whether the solver kept to everyday words."""

    @property
    def lesson(self) -> Lesson:
        return self._teaching[0]

    @property
    def text(self) -> str:
        return self._teaching[1]

    @cached_property
    def forced(self) -> bool:
        """Whether it was one of some candidates between which there was nothing to choose."""
        if self.skill < GOOD or not self.played.candidate:
            return False
        if self.played.chance >= 1:
            return True
        rules, candidates = self._rules, self.boards[0].candidates
        if len(self.boards) > 1 or len(candidates) > _INTERCHANGEABLE:
            return False
        splits = {(*sorted(map(len, rules.groups(c, candidates).values())),) for c in candidates}
        return len(splits) == 1 or self.tries == 1

    @cached_property
    def _teaching(self) -> tuple[Lesson, str]:
        for lesson, text in (
            (Lesson.REPEAT, self._repeat),
            (Lesson.TRAP, self._trap),
            (Lesson.GOOD, self._good),
            (Lesson.MISSED_WIN, self._missed_win),
            (Lesson.DEAD_LETTERS, self._dead_letters),
        ):
            if said := text():
                return lesson, said
        return Lesson.WEAK_SPLIT, self._weak_split()

    @property
    def _rules(self) -> Rules:
        return self.boards[0].rules

    @property
    def _names(self) -> tuple[str, str]:
        return self._rules.capital(self.played.guess), self._rules.capital(self.best.guess)

    @property
    def _left(self) -> int:
        return sum(len(board.candidates) for board in self.boards)

    def _so_many(self, count: int) -> str:
        noun = self._rules.secret_name
        return f"{number(count)} {noun if count == 1 else f'{noun}s'}"

    def _repeat(self) -> str:
        guesses = self.boards[0].guesses
        if self.played.guess not in guesses:
            return ""
        row = guesses.index(self.played.guess) + 1
        return f"{self._names[0]} was already guess {row}, so it could tell you nothing new."

    def _trap(self) -> str:
        rules, candidates = self._rules, self.boards[0].candidates
        if self.skill >= GOOD or not self.tries or self.tries < 2 or len(candidates) > _SEARCHED:
            return ""
        # Perfect play may yet escape, but the best guess leaves tries enough to go through them.
        roomier = self.best.largest_group < self.tries
        if not roomier and self.played.risk < self.best.risk + _REAL_RISK:
            return ""
        groups = rules.groups(self.played.guess, candidates).values()
        families = [family(rules, group) for group in groups if len(group) >= self.tries]
        if not (families := [each for each in families if len(each[1]) >= self.tries]):
            return ""
        weight = rules.lexicon.weight
        pattern, alike = max(families, key=lambda each: sum(map(weight, each[1])))
        if sum(map(weight, alike)) < _NOTABLE * sum(map(weight, candidates)):
            return ""
        (played, best), left = self._names, self.tries - 1
        kind = f"{rules.capital(pattern)} {rules.secret_name}s" if pattern else "anagrams"
        danger = (
            f"{number(len(alike))} {kind} with {number(left)} {'try' if left == 1 else 'tries'}"
        )
        place = pattern.find("_")
        varied = {w[place] for w in candidates if f"{w[:place]}_{w[place + 1 :]}" == pattern}
        tested = [s for s in dict.fromkeys(self.best.guess) if s in varied and s not in pattern]
        way_out = f"{best} splits them up."
        if max(map(len, rules.groups(self.best.guess, alike).values())) >= self.tries - 1 > 1:
            way_out = f"{best} keeps a way open to tell them apart later."
        elif len(tested) > 1:
            way_out = f"{best} tests {listed(map(rules.name, tested))} at once."
        return f"{played} could leave {danger} to go. {way_out}"

    def _good(self) -> str:
        if self.skill < GOOD:
            return ""
        (played, best), left = self._names, self._left
        if self.played.chance >= 1:
            return f"Only {played} was left{' on its board' if len(self.boards) > 1 else ''}."
        if self.forced and self.played.chance > _FAVOURED / left:
            return f"Of the {self._so_many(left)} left, {played} was as likely as any."
        if self.forced:
            any_one = "Either" if left == 2 else "Any"
            return f"{any_one} of the {self._so_many(left)} was about as good: it was down to luck."
        split = "the boards' candidates" if len(self.boards) > 1 else self._so_many(left)
        did = f"{played} split {split} into {counted(self.played.groups, 'group')}"
        did += f", the largest of {self.played.largest_group:,}."
        if self.played.largest_group == 1:
            did = f"{played} told all {self._so_many(left)} apart."
        if (saving := self.played.expected - self.best.expected) >= 0.005:
            return f"{did} {best} would save only {saving:.2f} of a guess."
        if self.played.risk > self.best.risk:
            return f"{did} {best} was a shade safer."
        if not self.proved:
            return f"{did} None that I found was better."
        return f"{did} No {'everyday word' if self.everyday else 'guess'} was better."

    def _missed_win(self) -> str:
        worth_it = self.best.chance >= _FAIR_CHANCE or (self.tries == 1 and self.best.candidate)
        if self.played.candidate or not worth_it:
            return ""
        (played, best), noun = self._names, self._rules.secret_name
        if self.best.chance >= 1:
            return f"{played} couldn't be the {noun}, and {best} was certain."
        if self.best.chance > _FAVOURED / self._left and len(self.boards) == 1:
            best = f"the familiar {best}"
        chance = f"{best} had a {percent(self.best.chance)} chance of winning there and then"
        return f"{played} couldn't be the {noun}. With {self._so_many(self._left)} left, {chance}."

    def _dead_letters(self) -> str:
        rules, known = self._rules, [board.marks for board in self.boards]

        def dead(guess: str) -> list[str]:
            return [s for s in guess if all(marks.get(s) is Mark.MISS for marks in known)]

        if len(spent := dead(self.played.guess)) <= len(dead(self.best.guess)):
            return ""
        kinds = dict.fromkeys(spent)
        places = "one place" if len(spent) == 1 else f"{number(len(spent))} places"
        verb = "was" if len(kinds) == 1 else "were"
        which = f"{listed(map(rules.name, kinds))}, which you knew {verb}"
        return f"{self._names[0]} spent {places} on {which} out. {self._better()}"

    def _weak_split(self) -> str:
        largest, left = self.played.largest_group, self._so_many(self._left)
        could = f"{number(largest)} of the {left}" if largest < self._left else f"all {left}"
        if self.tries == 1:
            return f"{self._names[0]} was a long shot. {self._names[1]} was likelier."
        return f"{self._names[0]} could leave {could}. {self._better()}"

    def _better(self) -> str:
        played, best, name = self.played, self.best, self._names[1]
        if played.risk >= best.risk + 0.005:
            ours = f"cuts it to {percent(best.risk)}" if best.risk else "can't lose"
            return f"That ran a {percent(played.risk)} risk of losing; {name} {ours}."
        if best.largest_group < played.largest_group:
            return f"{name} leaves {number(best.largest_group)} at most."
        if best.groups > played.groups:
            return f"{name} makes {best.groups:,} groups to your {played.groups:,}."
        if best.chance > played.chance:
            return f"{name} does as well, and is likelier to win."
        return f"What {name} leaves is easier to tell apart."


def how_it_was_lost(judgements: Sequence[Judgement]) -> tuple[int | None, str]:
    """The guess that lost a round, counted from zero, or None if it was luck; and why."""

    def needless(row: int) -> float:
        return judgements[row].played.risk - judgements[row].best.risk

    rows = range(len(judgements))
    # A risk that was run and survived lost nothing: count from the last time the round was safe.
    since = max((row for row in rows if judgements[row].best.risk == 0), default=0)
    row = max(rows[since:], key=needless)
    played, best = judgements[row]._names
    risk, least = judgements[row].played.risk, judgements[row].best.risk
    if needless(row) >= 0.005:
        other = f"{best}'s was {percent(least)}" if least else f"{best} couldn't lose"
        return row, f"Lost on guess {row + 1}: {played} ran a {percent(risk)} risk, and {other}."
    row = min(rows, key=lambda row: judgements[row].skill)
    if (len(judgements[0].boards) > 1 or not judgements[0].tries) and judgements[row].skill < 70:
        return row, f"Guess {row + 1}, {judgements[row]._names[0]}, cost you the most."
    return None, "It was bad luck: no guess that I found would have been much safer than yours."
