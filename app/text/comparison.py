"""How a better guess compares with the one that was played."""

from collections.abc import Mapping, Sequence

from app.text.position import BoardPhrases, sentence
from core import Reply, Suggestion
from core.coach.families import largest_family
from core.coach.lessons import Judgement
from core.phrases import a_chance, number, spelled_out

ALL_BUT_CERTAIN, CERTAIN = 0.85, 1 - 1e-9
_A_REAL_CHANCE = 0.1
_NEARLY = 0.1  # guesses
_CLEARLY = 1.1  # times as many groups, as large a one, or as good a chance

_Groups = Mapping[Reply, Sequence[str]]


class GuessComparison(BoardPhrases):
    def __init__(self, judgement: Judgement) -> None:
        super().__init__(judgement.board, [judgement.played.guess])
        self.judgement = judgement
        self.played, self.best = self.word(judgement.played.guess), self.word(judgement.best.guess)
        self.best_alone = self.best
        if judgement.best.guess in self.rules.lexicon.inflected and not judgement.best.candidate:
            self.best += ", as a probe,"  # or it would seem to be a long shot itself

    def had(self, guess: Suggestion) -> str:
        chance = self.judgement.chance(guess)
        if chance >= CERTAIN:
            return f"was the only {self.board.likely_noun} left"
        if chance >= ALL_BUT_CERTAIN:
            return "was all but certain"
        return f"had {a_chance(chance)}" if chance else "couldn't win"

    def better(self) -> str:
        """A sentence on the better guess, for after one on what was wrong with the player's."""
        j, edge = self.judgement, self.edge()
        chance = j.chance(j.best)
        likelier = chance > _CLEARLY * j.chance(j.played) and (chance >= _A_REAL_CHANCE or not edge)
        if j.tries == 1 or (likelier and (len(self.known(self.board.likely)) <= 2 or not edge)):
            return sentence(f"{self.best} {self.had(j.best)}")
        if not edge:
            return self._harder_to_finish()
        if likelier:
            return sentence(f"{self.best} {self.had(j.best)}, and {edge}")
        return sentence(f"{self.best} {self._testing()}{edge}")

    def edge(self) -> str:
        """Where the better guess's split is plainly better."""
        ours, theirs = self.judgement.played_groups, self.judgement.best_groups
        if self.together(ours) and not self.together(theirs):
            return f"tells {'them' if self.few else 'them all'} apart"
        if len(theirs) > len(ours) and not self._is_about_evenness:
            return f"makes {spelled_out(len(theirs), 'group')} to your {number(len(ours))}"
        if _largest(theirs) < _largest(ours):
            return f"leaves {number(_largest(theirs))} at most to your {number(_largest(ours))}"
        return ""

    def weak_split(self) -> str:
        """The figure in which the two differ most, and the words behind it."""
        j = self.judgement
        ours, theirs, together = j.played_groups, j.best_groups, self.together(j.played_groups)
        if j.tries == 1 or not together or j.chance(j.best) - j.chance(j.played) >= 0.6 * j.cost:
            return f"{self.what_was_left} {self.played} {self.had(j.played)}. {self._likelier()}"
        if self.few:
            return f"{self.what_was_left} {self.played} {self._confuses(together)}. {self.better()}"
        if len(together) <= 4 and len(self.rules.groups(j.best.guess, together)) > 1:
            lead = f"Of the {self.left}, {self.played} {self._confuses(together)}"
            return f"{lead}. {self.better()}"
        best = f"{self.best} {self._testing()}"
        if len(theirs) >= _CLEARLY * len(ours) and not self._is_about_evenness:
            lead = f"{self.played} sorts the {self.left} into {spelled_out(len(ours), 'group')}"
            return f"{lead}. {best}makes {number(len(theirs))}."
        lead = f"{self.played} could leave {number(_largest(ours))} of the {self.left}"
        if _largest(ours) >= _CLEARLY * _largest(theirs):
            return f"{lead}. {best}leaves {number(_largest(theirs))} at most."
        return f"{lead}. {self._harder_to_finish()}"

    def together(self, groups: _Groups) -> list[str]:
        """The most words that the player would think of which one reply leaves, if it is two."""
        known = max(map(self.known, groups.values()), key=len)
        return known if len(known) > 1 else []

    @property
    def _is_about_evenness(self) -> bool:
        """Jotto has so few replies that their number says less than the size of the largest."""
        ours, theirs = self.judgement.played_groups, self.judgement.best_groups
        return not self.rules.positional and _largest(ours) >= _CLEARLY * _largest(theirs)

    def _likelier(self) -> str:
        j = self.judgement
        likelier = j.chance(j.best) > j.chance(j.played)
        return sentence(f"{self.best} {self.had(j.best)}") if likelier else self.better()

    def _confuses(self, words: Sequence[str]) -> str:
        if len(words) == len(self.known(self.board.likely)):
            return "gets the same reply from each"
        if len(words) == 2:
            return f"can't tell {self.word(words[0])} from {self.word(words[1])}"
        return f"can't tell {self.words(words)} apart"

    def _testing(self) -> str:
        """The better guess's own new letters that divide the candidates best."""
        j, count = self.judgement, len(self.board.likely)
        new = (s for s in j.fresh(j.best.guess) if s not in j.played.guess)
        telling = [symbol for symbol in new if count / 8 <= j.shares[symbol] < count]
        telling.sort(key=lambda symbol: abs(2 * j.shares[symbol] - count))
        return f"tests {self.symbols(telling[:3])}, and " if telling and self.noun == "word" else ""

    def _harder_to_finish(self) -> str:
        """The counts are alike, so the difference is in which candidates stay together."""
        j, rules = self.judgement, self.rules
        ours, theirs = j.played_groups, j.best_groups
        families = (largest_family(rules, group) for group in ours.values())
        family = max(families, key=lambda family: len(family.words))
        if len(family.words) > 2 and len(rules.groups(j.best.guess, family.words)) > 1:
            return sentence(
                f"{self.best} splits up {self.family(family)} that yours leaves together"
            )
        if _mean(theirs) < _mean(ours) - 0.1:
            means = f"{_mean(theirs):.1f} on average to your {_mean(ours):.1f}"
            return sentence(f"{self.best} leaves {means}")
        if len(theirs) > len(ours):
            return sentence(f"{self.best} {self.edge()}")
        if j.cost < _NEARLY:
            return f"It was nearly as good as {self.best_alone}."
        then = f"finishes {j.cost:.2f} of a guess sooner"
        return sentence(f"{self.best} splits them no finer, but played out to the end it {then}")


def _largest(groups: _Groups) -> int:
    return max(map(len, groups.values()))


def _mean(groups: _Groups) -> float:
    sizes = list(map(len, groups.values()))
    return sum(size**2 for size in sizes) / sum(sizes)
