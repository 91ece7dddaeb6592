"""Estimating how people do on a Wordle word, by having thousands of simulated players try it.

They are the players of `core.coach.simulated_players`, with the same recall and the same patience.
Here they all play at once, in arrays. In each turn, a player draws words that fit its best row from
memory, and plays the first that fits every row. It probes if none does, and sometimes by choice.

No player ever draws the secret. Its chance of doing so is counted as won, and it plays on with the
rest of its weight. That gives the same shares as playing each game out, with far less noise.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np

from core.coach.crowd import PEOPLE, TRIES, CrowdModel, CrowdScores, Tactics
from core.coach.recall import closeness_to_win
from core.coach.simulated_players import GRADES
from core.coach.tiles import is_vowel
from core.games.rules import Rules
from core.solver.meter import Tick, WorkMeter
from core.solver.tables.arrays import Array, Flags, Indices
from core.solver.tables.scorer import scorer_for

PLAYER_COUNT = 2_000  # with so many, chance moves a mean by about 0.01
_GLANCES = 24  # at everyday words, of which the best is played as a probe
_FEWEST_WORTH_A_PROBE = 3  # candidates
_NEVER = 1e-9  # stands for a weight or a chance of 0, where that would leave nothing to share


def estimate_crowd(rules: Rules, secret: str, cancelled: Callable[[], bool]) -> CrowdScores:
    """Return the scores that people would post for a secret. They are the same every time."""
    lexicon = rules.lexicon
    is_listed = secret in lexicon.everyday or secret in lexicon.plausible
    extra_words = () if is_listed else (secret,)
    return _fitted_crowd(rules, extra_words).scores(secret, WorkMeter(cancelled).tick)


@lru_cache(maxsize=1)  # a crowd's tables take 25 MB
def _fitted_crowd(rules: Rules, extra_words: tuple[str, ...]) -> "Crowd":
    return Crowd(CrowdWords(rules, extra_words), PEOPLE, PLAYER_COUNT)


class CrowdWords:
    """The words that people might play, and their replies. A word is known by its index."""

    def __init__(self, rules: Rules, extra_words: Iterable[str]) -> None:
        """Gather the everyday words, the plausible secrets and `extra_words`."""
        lexicon = rules.lexicon
        self.rules = rules
        self.words = sorted({*lexicon.everyday, *lexicon.plausible, *extra_words})
        self.is_known = np.array([lexicon.is_known(word) for word in self.words])
        scorer = scorer_for(rules, self.words)
        every_word = np.arange(len(self.words))
        self.replies = scorer.table(every_word, every_word, WorkMeter().tick).T.copy()
        """A row for each guess, and a column for each secret."""
        self.has_letter = (scorer.masks.T > 0).astype(np.float32)
        """A row for each word, with 1 for each letter of the alphabet that it has."""
        self.closeness = np.zeros(len(scorer.codes), int)
        """How near to a win each feedback code is."""
        for reply in rules.replies:
            self.closeness[scorer.code(reply)] = closeness_to_win(rules, reply)


class Crowd:
    """Simulated players of every grade, who play as a model says."""

    def __init__(self, words: CrowdWords, model: CrowdModel, player_count: int) -> None:
        self.words = words
        self.model = model
        readiness = np.array([model.recall.readiness(words.rules, word) for word in words.words])
        self.readiness = readiness / readiness.mean()
        self.opener_weights = self.readiness * _appeal_as_openers(words, model.tactics)
        code_count = len(words.closeness)
        totals = [np.bincount(row, self.readiness, code_count) for row in words.replies]
        self.readiness_by_clue = np.array(totals)
        """For each guess and each feedback code, the total readiness of the words that fit."""

        grades = np.arange(player_count) % len(GRADES)
        self.patience = np.array([player.patience for player in GRADES])[grades]
        weights = np.exp(model.tactics.strength * grades)
        self.player_shares = weights / weights.sum()
        """The share of all people that each player stands for."""

    def scores(self, secret: str, tick: Tick) -> CrowdScores:
        """Return the scores that the crowd would post for a secret, which is among its words."""
        games = _Games(self, secret)
        shares = []
        still_playing = self.player_shares
        for win_chances in games.play():
            shares.append(float(still_playing @ win_chances))
            still_playing = still_playing * (1 - win_chances)
            tick(len(win_chances))
        lost = float(still_playing.sum())
        return self.model.posting.posted(CrowdScores((*shares, lost)))


def _appeal_as_openers(words: CrowdWords, tactics: Tactics) -> Array:
    """Return how much each word appeals as an opener. Only known words without a repeat do."""
    letter_chances = words.has_letter[words.is_known].mean(axis=0)
    letters_found = words.has_letter @ letter_chances
    vowel_flags = np.array([is_vowel(letter) for letter in words.rules.alphabet])
    vowel_counts = words.has_letter @ vowel_flags
    appeal = np.exp(tactics.common_letters * letters_found + tactics.vowels * vowel_counts)
    has_no_repeat = words.has_letter.sum(axis=1) == words.rules.length
    return np.where(words.is_known & has_no_repeat, appeal, 0)


class _Games:
    """The game of each player of a crowd against one secret, all at the same turn."""

    def __init__(self, crowd: Crowd, secret: str) -> None:
        self._crowd = crowd
        self._words = crowd.words
        self._secret = crowd.words.words.index(secret)
        self._rng = np.random.default_rng(list(secret.encode()))
        self._players = np.arange(len(crowd.patience))
        self._candidates: Indices = np.empty(0, int)
        """The first player's candidates, then the second's, and so on. Each has the secret."""
        self._owners: Indices = np.empty(0, int)
        """The player to whom each item of `_candidates` belongs."""
        self._best_closeness = np.zeros(len(self._players), int)
        """How near to a win each player's best row came."""
        self._best_row_readiness = np.zeros(len(self._players))
        """The total readiness of the words that fit each player's best row."""

    def play(self) -> Iterator[Array]:
        """Yield each player's chance of winning at each turn, if it has missed until then."""
        yield self._play_openers()
        for turn in range(1, TRIES):
            is_last_try = turn == TRIES - 1
            totals = np.bincount(self._owners, self._crowd.readiness[self._candidates])
            plays_candidate = self._chances_of_recall(totals, turn)
            if not is_last_try:
                plays_candidate *= 1 - self._chances_of_choosing_to_probe()
            wins = plays_candidate * self._crowd.readiness[self._secret] / totals
            yield wins
            if not is_last_try:
                self._miss(probing_chances=(1 - plays_candidate) / np.maximum(1 - wins, _NEVER))

    def _play_openers(self) -> Array:
        """Have each player miss with an opener, and return the chances that they'd have won."""
        weights = self._crowd.opener_weights.copy()
        win_chance = weights[self._secret] / weights.sum()
        weights[self._secret] = 0
        # Evenly spaced draws give each opener its fair number of players.
        fractions = (self._players + 0.5) / len(self._players)
        running_totals = weights.cumsum()
        openers = running_totals.searchsorted(fractions * running_totals[-1])

        replies = self._words.replies[openers]
        fits = replies == replies[:, [self._secret]]
        self._owners, self._candidates = np.divmod(np.flatnonzero(fits), fits.shape[1])
        self._note_best_rows(openers)
        return np.full(len(self._players), win_chance)

    def _miss(self, probing_chances: Array) -> None:
        """Have each player play a probe, or else a candidate other than the secret."""
        guesses = self._wrong_candidates()
        is_probing = self._rng.random(len(self._players)) < probing_chances
        guesses[is_probing] = self._probes(is_probing)
        self._narrow_candidates(guesses)
        self._note_best_rows(guesses)

    def _chances_of_recall(self, total_readiness: Array, turn: int) -> Array:
        """Return each player's chance of thinking of any candidate before its patience ends."""
        share_that_fit = np.minimum(total_readiness / self._best_row_readiness, 1)
        patience = self._crowd.patience * np.exp(self._crowd.model.tactics.persistence * turn)
        chances: Array = 1 - (1 - share_that_fit) ** patience
        return chances

    def _chances_of_choosing_to_probe(self) -> Array:
        tactics = self._crowd.model.tactics
        counts = np.bincount(self._owners)
        odds = np.exp(tactics.probing) * counts ** float(tactics.probing_among_many)
        return np.where(counts >= _FEWEST_WORTH_A_PROBE, odds / (1 + odds), 0)

    def _wrong_candidates(self) -> Indices:
        """Draw a candidate for each player by its readiness, avoiding the secret if possible."""
        is_secret = self._candidates == self._secret
        weights = np.where(is_secret, _NEVER, self._crowd.readiness[self._candidates])
        totals = np.bincount(self._owners, weights)
        totals_of_earlier_players = totals.cumsum() - totals
        targets = totals_of_earlier_players + self._rng.random(len(totals)) * totals
        drawn = weights.cumsum().searchsorted(targets)
        wrong: Indices = self._candidates.take(drawn, mode="clip")  # rounding may overshoot
        return wrong

    def _probes(self, is_probing: Flags) -> Indices:
        """Return a probe for each flagged player, chosen as `best_splitters_first` chooses."""
        has_letter = self._words.has_letter
        their_candidates = self._candidates[is_probing[self._owners]]
        counts = np.bincount(self._owners)[is_probing]
        starts = counts.cumsum() - counts
        # These have a row for each of those players, and a column for each letter.
        with_letter = np.add.reduceat(has_letter[their_candidates], starts)
        without_letter = counts[:, np.newaxis].astype(with_letter.dtype) - with_letter
        smaller_sides = np.minimum(with_letter, without_letter)

        known = np.flatnonzero(self._words.is_known)
        # These have a row for each of those players, and a column for each word that it glances at.
        glanced = self._rng.choice(known[known != self._secret], (len(self._players), _GLANCES))
        glanced = glanced[is_probing]  # drawing for all keeps the later draws alike in a fitting
        split_scores = np.einsum("pgl,pl->pg", has_letter[glanced], smaller_sides)
        probes: Indices = glanced[np.arange(len(glanced)), split_scores.argmax(axis=1)]
        return probes

    def _narrow_candidates(self, guesses: Indices) -> None:
        replies = self._words.replies
        owners_guesses = guesses[self._owners]
        fits = replies[owners_guesses, self._candidates] == replies[owners_guesses, self._secret]
        self._candidates = self._candidates[fits]
        self._owners = self._owners[fits]

    def _note_best_rows(self, guesses: Indices) -> None:
        """Make each player's latest guess its best row, unless an earlier one came nearer."""
        codes = self._words.replies[guesses, self._secret]
        closeness = self._words.closeness[codes]
        is_best = closeness >= self._best_closeness
        self._best_closeness[is_best] = closeness[is_best]
        self._best_row_readiness[is_best] = self._crowd.readiness_by_clue[guesses, codes][is_best]
