"""The computer's side of a Jotto duel. It is given its own board and nothing else."""

from collections import Counter
from itertools import compress
from random import Random
from typing import NamedTuple

import numpy as np

from core.advice import Strategy
from core.board import Board
from core.coach import anagram_groups, proved_marks
from core.games.duel import Opponent
from core.games.mastermind import Mastermind
from core.games.rules import Mark, in_common
from core.phrases import listed, number
from core.solver.meter import WorkMeter
from core.solver.opponents.mastermind import breaker_move
from core.solver.tables.groups import least
from core.solver.tables.sampling import likely_sample
from core.solver.tables.strategies import survey


class _Style(NamedTuple):
    familiarity: float
    """The weight of how common a guess is. Its information has the rest."""
    discernment: float
    """For now it ignores candidates whose weight is below this share of the likeliest's."""
    go_for_win_at: int
    """It goes for the win when this few sets of letters are left."""
    top_choices: int
    """It chooses at random among this many of the best guesses."""


_STYLES = {
    Opponent.NOVICE: _Style(0.95, discernment=0, go_for_win_at=1, top_choices=40),
    Opponent.CASUAL: _Style(0.8, discernment=0.02, go_for_win_at=2, top_choices=40),
    Opponent.STRONG: _Style(0.45, discernment=0.1, go_for_win_at=2, top_choices=2),
    Opponent.EXPERT: _Style(0, discernment=0.5, go_for_win_at=1, top_choices=1),
    Opponent.SLEUTH: _Style(0.2, discernment=0.1, go_for_win_at=3, top_choices=3),
}
_OPENINGS = 10
# Leaning this far on common words, a level may play one that tells nothing, if not twice running.
_ABSENT_MINDED = 0.9
_SUSPECT = 0.75
_FEW_SETS = 10
_SAMPLE = 500
_EVERYDAY = 3.5  # a Zipf frequency: some three uses in a million words


class Move(NamedTuple):
    guess: str
    remark: str = ""
    """What the sleuth has worked out."""


def opponent_move(board: Board, level: Opponent, rng: Random) -> Move:
    """Never a guess that it has made before."""
    if isinstance(board.rules, Mastermind):
        return Move(breaker_move(board, level, rng))
    lexicon, style = board.rules.lexicon, _STYLES[level]
    likely = likely_sample(board, _SAMPLE, style.discernment)
    if len(likely) <= 2 or len(anagram_groups(likely)) <= style.go_for_win_at:
        hopes = likely
    else:
        probe = _probe(board, level, likely, rng)
        # A candidate with the same letters tells as much, and may win.
        hopes = [word for word in likely if sorted(word) == sorted(probe)] or [probe]
    guess = max(hopes, key=lambda word: lexicon.frequency.get(word, 0))
    return Move(guess, _remark(board, guess) if level is Opponent.SLEUTH else "")


def _probe(board: Board, level: Opponent, likely: list[str], rng: Random) -> str:
    lexicon, style = board.rules.lexicon, _STYLES[level]
    words = [word for word in lexicon.guesses if word not in lexicon.offensive] or likely
    zipf = np.array([lexicon.frequency.get(word, 0) for word in words], float)
    # A frequent word that isn't a likely secret is often a name, or somebody's misspelling.
    zipf *= [1 if lexicon.weight(word) == 1 else _SUSPECT for word in words]
    bits = survey(board.rules, likely, words, WorkMeter().tick)[Strategy.ENTROPY]
    commonness = zipf / max(zipf.max(), 1)
    merit = style.familiarity * commonness + (1 - style.familiarity) * bits / max(bits.max(), 1e-9)
    useful = ~np.isin(words, board.guesses)
    if level is Opponent.SLEUTH:  # it narrows its choice step by step, while anything is left
        for wish in (bits > 1e-9, zipf >= _EVERYDAY):
            useful = useful & wish if (useful & wish).any() else useful
        near = useful.copy()
        near[useful] = [_changes(board, word) in (1, 2) for word in compress(words, useful)]
        useful = near if near.any() else useful
    elif style.familiarity < _ABSENT_MINDED or len(set(board.counts[-2:])) == 1:
        useful &= bits > 1e-9
    best = least(
        np.where(useful, -merit.round(9), np.inf),
        max(style.top_choices, 0 if board.clues else _OPENINGS),
    )
    return str(words[rng.choice(best.tolist())]) if len(best) else likely[0]


def _base(board: Board, word: str) -> str:
    """The earlier guess that a word is most like."""
    return max(reversed(board.guesses), key=lambda guess: in_common(guess, word), default=word)


def _changes(board: Board, word: str) -> int:
    return len(word) - in_common(_base(board, word), word)


def _remark(board: Board, guess: str) -> str:
    if not board.clues:
        return "I'll start with some common letters."
    marks, played = proved_marks(board), set("".join(board.guesses))
    sets = len(anagram_groups(board.candidates))
    if sets == 1:
        return "I have the letters. Now for the order."
    known = [
        f"{listed(letters)} {'are' if len(letters) > 1 else 'is'} {side}"
        for side, mark in (("in", Mark.MISPLACED), ("out", Mark.MISS))
        if (letters := [board.rules.capital(s) for s in marks if marks[s] is mark and s in played])
    ]
    if sets <= _FEW_SETS:
        known = [f"Only {number(sets)} sets of letters still fit"]
    worked_out = known[0] if known else "No letter is certain yet"
    if _changes(board, guess) not in (1, 2):
        return f"{worked_out}. I'll try {board.rules.capital(guess)}."
    base = board.rules.capital(_base(board, guess))
    old, new = Counter(base), Counter(board.rules.capital(guess))
    added, dropped = ("".join(letters.elements()) for letters in (new - old, old - new))
    return f"{worked_out}. What if {base} had {added} for {dropped}?"
