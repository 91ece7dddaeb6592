"""Phrases about one board, which name only words that the player would know."""

from collections.abc import Iterable, Sequence

from core import Board
from core.coach.families import Family, FamilyProbe, largest_family
from core.phrases import listed, spelled_out

_NAMED = 5  # words, up to which a sentence lists them
_LOOKED_THROUGH = 40  # candidates; among more, there are always many that a player knows


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class BoardPhrases:
    def __init__(self, board: Board, played: Iterable[str] = ()) -> None:
        self.board, self.rules, self._played = board, board.rules, {*played}
        self.noun = board.rules.secret_name

    def knows(self, word: str) -> bool:
        """Every word of a list with equal odds is fair, since the player chose that list."""
        lexicon = self.rules.lexicon
        chosen = not lexicon.weights and word not in lexicon.offensive
        return chosen or word in self._played or lexicon.is_known(word)

    def known(self, words: Sequence[str]) -> list[str]:
        return [word for word in words[:_LOOKED_THROUGH] if self.knows(word)]

    def word(self, word: str) -> str:
        return self.rules.capital(word) if self.knows(word) else f"another rare {self.noun}"

    def words(self, words: Sequence[str], joint: str = "and") -> str:
        return listed(map(self.word, words), joint)

    def symbols(self, symbols: Iterable[str], joint: str = "and") -> str:
        return listed(map(self.rules.name, symbols), joint)

    @property
    def left(self) -> str:
        return spelled_out(len(self.board.likely), self.board.likely_noun)

    @property
    def few(self) -> bool:
        """Whether a player would think of what is left word by word."""
        return 0 < len(self.known(self.board.likely)) <= _NAMED

    @property
    def what_was_left(self) -> str:
        likely, known = self.board.likely, self.known(self.board.likely)
        if self.board.surprising:
            return f"No likely {self.noun} was left, only {spelled_out(len(likely), 'rare one')}."
        rare = len(likely) - len(known)
        rarer = f", and {spelled_out(rare, 'rarer word').replace('one ', 'a ')}" * bool(rare)
        if not self.few:
            family = largest_family(self.rules, likely)
            whole = len(likely) <= _LOOKED_THROUGH and len(family.words) == len(known)
            return sentence(
                f"{self.family(family)} were left{rarer}"
                if whole and known
                else f"{self.left} were left"
            )
        if rare:
            return f"{self.words(known)} {'was' if len(known) == 1 else 'were'} left{rarer}."
        return sentence(
            f"{self.left} were left{',' if len(known) == 2 else ':'} {self.words(known)}"
        )

    def family(self, family: Family) -> str:
        kind = f"{self.rules.capital(family.pattern)} {self.noun}" if family.pattern else "anagram"
        return spelled_out(len(family.words), kind)

    def way_round(self, way: FamilyProbe) -> str:
        """What a better guess does to a family and, if that isn't enough, what follows it."""
        name, tested = self.word(way.guess), way.family.tested_by(way.guess)
        then = way.next_tests
        first = f"{name} tests {self.symbols(tested)} at once" if len(tested) > 1 else ""
        if len(way.together) == 1:
            return f"{first or name}{', and' * bool(first)} tells them all apart"
        if len(then) > 1 and len(way.together) > 2:
            sequel = f"{self.word(way.then)} can test {self.symbols(then)}"
            return (
                f"{first}, and then {sequel}"
                if first
                else f"{name} is safer: after it, {sequel} at once"
            )
        rest = f"leaves at most {self.family(way.family._replace(words=way.together))} together"
        rest += ", with a try for each" * way.escapes
        return f"{first}, and {rest}" if first else f"{name} {rest}"
