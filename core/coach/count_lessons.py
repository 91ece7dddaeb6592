"""The evidence for lessons in games whose replies are only counts, such as Jotto and Mastermind.

No reply there says which symbols it counted. So a player has to deduce that, and the common
mistakes are to make the deduction easy at the price of learning little, or not to make it at all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from core.advice import Suggestion
from core.board import Board
from core.coach.deductions import (
    Deduction,
    deductions,
    facts_of,
    place_claims,
    settling_fact,
    symbol_claims,
)
from core.coach.facts import Fact
from core.coach.risk import ran_needless_risk
from core.coach.thresholds import FEW_CANDIDATES
from core.games.rules import Reply, Rules, in_common

_MOST_COUNTED = 2_000  # candidates; more are judged by an even sample
# A claim is in doubt if it is true of this share of the candidates, and false of as many. No lesson
# calls such a claim rare, so a review never praises in one guess what it faults in another.
_IN_DOUBT = 1 / 4
_FEWEST_FOR_A_METHOD = 3  # candidates; with fewer, all that matters is to play one of them


def changed_places(rules: Rules, guess: str, earlier: str) -> int:
    """Return how many symbols of an earlier guess were changed, in a way that a reply can show."""
    if rules.positional:
        return sum(new != old for new, old in zip(guess, earlier, strict=True))
    return len(guess) - in_common(guess, earlier)


def absent_symbols(board: Board) -> set[str]:
    """Return the symbols that a player could have deduced not to be in the secret."""
    return {fact.symbol for fact in facts_of(deductions(board)) if fact.rules_out_symbol}


@dataclass(frozen=True)
class CountDiagnosis:
    """A comparison of a player's guess with the best one, where replies are only counts.

    Each piece of evidence is None, false or empty if its lesson doesn't apply.
    """

    board: Board
    tries: int | None
    """The tries that were left, this one included."""
    played: Suggestion
    best: Suggestion

    @cached_property
    def _groups(self) -> Mapping[Reply, Sequence[str]]:
        return self.board.rules.groups(self.played.guess, self.board.likely)

    @property
    def _is_time_to_learn(self) -> bool:
        return len(self.board.likely) >= _FEWEST_FOR_A_METHOD and self.tries != 1

    @property
    def _learns_less(self) -> bool:
        """Whether the guess gains less information than the best, at a time when that matters."""
        return self._is_time_to_learn and self.played.information < self.best.information

    @property
    def _few_are_left(self) -> bool:
        return len(self.board.likely) <= FEW_CANDIDATES

    # The evidence for each lesson

    @property
    def known_reply(self) -> Reply | None:
        """The reply that the guess was sure to get, at a time when a reply could have helped."""
        reply_matters = len(self.board.likely) > 1 and self.tries != 1
        if not reply_matters or len(self._groups) > 1:
            return None
        [reply] = self._groups
        return reply

    @cached_property
    def lone_color(self) -> str:
        """The one colour that the guess was made to count.

        It fills the whole guess. Or it is new, and fills each place that a player who began with a
        single colour doesn't need for those found since, while the best guess has more new colours.
        """
        if self.board.rules.has_words or not self._learns_less:
            return ""
        guess = self.played.guess
        if len(set(guess)) == 1:
            return guess[0]
        began_with_one_color = len(set(self.board.guesses[0])) == 1
        new_pegs = self._untried(guess)
        fills_with_one_color = len(new_pegs) > 1 and len(set(new_pegs)) == 1
        best_brings_in_more = len(set(self._untried(self.best.guess))) > 1
        is_the_habit = began_with_one_color and fills_with_one_color and best_brings_in_more
        return new_pegs[0] if is_the_habit else ""

    def _untried(self, guess: str) -> list[str]:
        tried = "".join(self.board.guesses)
        return [symbol for symbol in guess if symbol not in tried]

    @cached_property
    def row_changed_once(self) -> int | None:
        """The latest row from which the guess differs in one symbol, where the best guess doesn't.

        With few candidates left, one of them is a try for the win, whatever it looks like.
        """
        tries_for_the_win = self.played.candidate and self._few_are_left
        if tries_for_the_win or not self._learns_less:
            return None
        is_mostly_wasted = len(self.wasted_symbols) > self.board.rules.length / 2
        if is_mostly_wasted or self._rows_one_change_from(self.best.guess):
            return None
        return max(self._rows_one_change_from(self.played.guess), default=None)

    def _rows_one_change_from(self, guess: str) -> list[int]:
        return [
            row
            for row, earlier in enumerate(self.board.guesses)
            if changed_places(self.board.rules, guess, earlier) == 1
        ]

    @property
    def row_not_followed_up(self) -> int | None:
        """The latest Jotto row whose doubtful letters the best guess retests, and this doesn't."""
        if self.board.rules.positional or not self._learns_less:
            return None
        retested_by_best = self.open_questions(self.best.guess)
        in_played = symbol_claims(self.played.guess)
        for row, earlier in reversed(list(enumerate(self.board.guesses))):
            possible = {claim for claim in symbol_claims(earlier) if self.doubt(claim)}
            if possible.isdisjoint(in_played) and not possible.isdisjoint(retested_by_best):
                return row
        return None

    @cached_property
    def misplacement(self) -> Deduction | None:
        """The first step that rules out places of the guess's pegs, if the best guess has fewer.

        It is cut down to the facts about those places.
        """
        known = facts_of(deductions(self.board))

        def wrong_places(guess: str) -> list[Fact]:
            of_places = [fact for fact in known if fact.place is not None and not fact.present]
            return [fact for fact in of_places if not fact.holds(guess)]

        in_played = wrong_places(self.played.guess)
        if len(in_played) <= len(wrong_places(self.best.guess)):
            return None
        step = next(step for step in deductions(self.board) if in_played[0] in step.facts)
        return step._replace(facts=tuple(fact for fact in step.facts if fact in in_played))

    @cached_property
    def stranded(self) -> Sequence[str]:
        """The most candidates that the guess could leave, if they would outnumber the tries.

        That risk must have been avoidable, and the candidates few enough to foresee it.
        """
        if self.tries is None or self.tries == 1 or not self._few_are_left:
            return ()
        if not ran_needless_risk(self.played, self.best):
            return ()
        largest_group = max(self._groups.values(), key=len)
        tries_after = self.tries - 1
        return largest_group if len(largest_group) > tries_after else ()

    @cached_property
    def wasted_symbols(self) -> list[str]:
        """The guess's symbols that could be deduced to be out, if the best guess has fewer."""
        absent = absent_symbols(self.board)
        in_played = [symbol for symbol in self.played.guess if symbol in absent]
        in_best = [symbol for symbol in self.best.guess if symbol in absent]
        return in_played if len(in_played) > len(in_best) and self._learns_less else []

    @cached_property
    def missed_deduction(self) -> Deduction | None:
        """The step that rules out most of the wasted symbols which no reply shows to be out."""
        unmarked = set(self.wasted_symbols).difference(self.board.marks)

        def ruled_out_count(step: Deduction) -> int:
            return sum(fact.rules_out_symbol and fact.symbol in unmarked for fact in step.facts)

        return max(deductions(self.board), key=ruled_out_count) if unmarked else None

    @property
    def could_only_try_to_win(self) -> bool:
        """Whether nobody would have played a probe, so that any guess was meant to win."""
        return not self._is_time_to_learn

    # What could be deduced about the guess

    @cached_property
    def refutation(self) -> Deduction | None:
        """The plainest deduction that rules the guess out, cut down to the facts that do so."""
        refutations = []
        for step in deductions(self.board):
            broken = [fact for fact in step.facts if not fact.holds(self.played.guess)]
            if broken:
                refutations.append(step._replace(facts=tuple(broken)))

        def difficulty(step: Deduction) -> tuple[int, bool]:
            fact = step.facts[0]
            return len(fact.rows), fact.place is not None

        return min(refutations, key=difficulty, default=None)

    def settled(self, claims: Sequence[Fact]) -> list[Fact] | None:
        """Return each claim or its denial, whichever could be deduced, or None if one was open."""
        known = facts_of(deductions(self.board))
        answers = []
        for claim in claims:
            fact = settling_fact(claim, known)
            if fact is None:
                return None
            answers.append(claim if fact.implies(claim) else claim.denial)
        return answers

    # What a guess tests

    def claims(self, guess: str) -> tuple[Fact, ...]:
        """Return all the claims about the secret that a guess's reply counts."""
        if self.board.rules.positional:
            return symbol_claims(guess) + place_claims(guess)
        return symbol_claims(guess)

    @cached_property
    def _sample(self) -> Sequence[str]:
        likely = self.board.likely
        return likely[:: ceil(len(likely) / _MOST_COUNTED)]

    def share(self, claim: Fact) -> float:
        """Return the share of the candidates that a claim is true of."""
        return sum(map(claim.holds, self._sample)) / len(self._sample)

    def is_probable(self, claim: Fact) -> bool:
        return self.share(claim) > 1 / 2

    def doubt(self, claim: Fact) -> float:
        """Return the share of the candidates on a claim's smaller side, which is at best a half."""
        share = self.share(claim)
        return min(share, 1 - share)

    def open_questions(self, guess: str, unlike: str = "") -> list[Fact]:
        """Return a guess's claims that are in doubt, but for those that `unlike` makes too.

        Those about symbols come before those about places, and then the most doubtful first.
        """
        own_claims = [claim for claim in self.claims(guess) if claim not in self.claims(unlike)]
        in_doubt = [claim for claim in own_claims if self.doubt(claim) >= _IN_DOUBT]
        return sorted(in_doubt, key=lambda claim: (claim.place is not None, -self.doubt(claim)))

    @cached_property
    def idle_claims(self) -> list[Fact]:
        """The guess's own symbols that were hardly in doubt, if the best guess has fewer such.

        The least doubtful comes first.
        """

        def idle(guess: str, unlike: str) -> list[Fact]:
            own_claims = [
                claim for claim in symbol_claims(guess) if claim not in symbol_claims(unlike)
            ]
            hardly_in_doubt = [claim for claim in own_claims if self.doubt(claim) < _IN_DOUBT]
            return sorted(hardly_in_doubt, key=self.doubt)

        in_played = idle(self.played.guess, unlike=self.best.guess)
        in_best = idle(self.best.guess, unlike=self.played.guess)
        return in_played if len(in_played) > len(in_best) and self._learns_less else []
