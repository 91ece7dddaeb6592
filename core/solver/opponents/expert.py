"""The expert, which no choice of secret can exploit, and which plays to win the race.

In Mastermind it shuffles the colours and the places, so that all codes of one pattern are equally
hard for it. In Jotto it expects the words that are hardest to find, and varies its guesses.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import isclose
from random import Random

import numpy as np

from core.advice import Effort
from core.board import Board
from core.games.race import Race
from core.games.rules import Rules, WordRules
from core.solver.meter import WorkMeter
from core.solver.opponents.hardness import HardnessStore, hardness, odds
from core.solver.opponents.shuffle import Shuffle
from core.solver.race.payoffs import LEAST_ODDS_OF_FAMILIAR_WORD, payoffs
from core.solver.race.search import MOST_CANDIDATES, RaceSearch
from core.solver.solver import Solver
from core.solver.tables.arrays import Array, indices_of_least, log2_or_zero
from core.solver.tables.reply_table import ReplyTable

_TABLE_BYTES = 8 << 20
_SAMPLE_SIZE = 500  # candidates
_TOP_OPENERS = 20
_TOP_CHOICES = 3
# Without a race, each further guess costs the search more than the one before. So it doesn't save
# a little on most words by taking far longer on a few, which a hider would then choose.
_COST_BY_TURN = [2.0**turn for turn in range(12)]
_NEARLY_AS_GOOD = 1.03  # times the best guess's cost
_WORDS_COMPARED = 6
_SHARE_OF_TIES_FOR_FEW_COLORS = 0.35  # with more, codes of many colours would be the hardest
_LEAST_GAIN = 0.002  # in the chance of winning, for which the race changes a guess
_BITS_DIGITS = 4  # rounding makes equally good guesses tie on every machine

# Raising the odds to this power makes the expert's words harder for most guessers. A higher power
# would narrow its choice so much that knowing its habits would pay.
_HIDERS_EXPONENT = 4.5


def choose_secret(
    rules: Rules, words: Sequence[str], rng: Random, store: HardnessStore | None = None
) -> str:
    """Return one of `words` to hide, favouring those that are familiar and hard to find."""
    guess_count_by_word = hardness(rules, store)
    familiar = [word for word in words if word in guess_count_by_word]
    if not familiar:
        return rng.choice(words)
    guess_counts = np.array([guess_count_by_word[word] for word in familiar])
    [secret] = rng.choices(familiar, (odds(guess_counts) ** _HIDERS_EXPONENT).tolist())
    return secret


def choose_guess(
    board: Board, rng: Random, race: Race | None = None, store: HardnessStore | None = None
) -> str:
    """Return the expert's next guess. Without a `race`, it plays for the fewest guesses."""
    if len(board.candidates) == 1:
        return board.candidates[0]
    if not board.rules.positional:
        board = _with_hiders_odds(board, store)
        word = _for_the_race(board, race, usual_guess=_usual_word(board, rng))
        return _any_anagram(board, word, rng)
    if board.rules.has_words:  # Wordle has no duels, and so no secret that is meant to be hard
        return Solver(effort=Effort.QUICK).suggest(board).suggestions[0].guess
    shuffle = Shuffle(board.rules, rng)
    board = shuffle.of_board(board)
    code = _for_the_race(board, race, usual_guess=_usual_code(board, rng))
    return shuffle.undone(code)


def _for_the_race(board: Board, race: Race | None, usual_guess: str) -> str:
    """Return the usual guess, unless another is likelier to win the race."""
    if race is None:
        return usual_guess
    meter = WorkMeter()
    tries = race.rival.tries  # both sides have as many
    tries_left = None if tries is None else tries - len(board.clues)
    payoff_by_turn = payoffs(race, board, tries_left, meter)
    if len(board.candidates) > MOST_CANDIDATES:  # too many to search
        if_found_now, if_found_next, *_ = payoff_by_turn
        is_last_chance = tries_left == 1 or if_found_next < _LEAST_GAIN < if_found_now
        return board.printable_candidates[0] if is_last_chance else usual_guess

    table = ReplyTable(board, meter, _TABLE_BYTES, drop_duplicates=True)
    search = RaceSearch(table, table.start(tries=None).group, payoff_by_turn, meter)
    best = search.best()
    is_better = best.payoff > search.payoff(usual_guess) + _LEAST_GAIN
    return table.words[best.guess] if is_better else usual_guess


def _usual_code(board: Board, rng: Random) -> str:
    """Return the solver's best guess. A tie sometimes goes to the candidate with fewest colours.

    Such codes are few, so the search counts them for little, and a hider would find them hardest.
    """
    best, *others = Solver(effort=Effort.QUICK).suggest(board, tries=None).suggestions
    equally_good = [best, *(other for other in others if isclose(other.expected, best.expected))]
    candidates = [suggestion.guess for suggestion in equally_good if suggestion.candidate]
    if candidates and rng.random() < _SHARE_OF_TIES_FOR_FEW_COLORS:
        return min(candidates, key=lambda code: len(set(code)))
    return best.guess


def _with_hiders_odds(board: Board, store: HardnessStore | None) -> Board:
    """Return the board with the familiar words as its secrets, unless none of them is left."""
    narrowed = Board(_rules_with_hiders_odds(board.rules, store), board.clues)
    return narrowed if narrowed.candidates else board


@lru_cache(maxsize=4)
def _rules_with_hiders_odds(rules: WordRules, store: HardnessStore | None) -> WordRules:
    guess_count_by_word = hardness(rules, store)
    weights = odds(np.array(list(guess_count_by_word.values())))
    weight_by_word = dict(zip(guess_count_by_word, weights.tolist(), strict=True))
    for word in weight_by_word:
        if rules.lexicon.weight(word) < 1:  # the common words weigh 1
            weight_by_word[word] *= LEAST_ODDS_OF_FAMILIAR_WORD
    likeliest_first = sorted(weight_by_word, key=weight_by_word.__getitem__, reverse=True)
    lexicon = replace(rules.lexicon, secrets=tuple(likeliest_first), weights=weight_by_word)
    return replace(rules, words=lexicon)


def _usual_word(board: Board, rng: Random) -> str:
    """Return a guess that finds the word soon: by a search, or at random among the most telling."""
    if len(board.candidates) <= 2:
        return rng.choice(board.printable_candidates)
    meter = WorkMeter()
    table = ReplyTable(board, meter, _TABLE_BYTES, most_rows=_SAMPLE_SIZE, drop_duplicates=True)
    group = table.start(tries=None).group
    if len(board.candidates) <= MOST_CANDIDATES:
        search = RaceSearch(table, group, [-cost for cost in _COST_BY_TURN], meter)
        guesses = [search.best().guess, *search.promising_guesses(_WORDS_COMPARED)]
        words = [table.words[guess] for guess in dict.fromkeys(guesses)]
        cost_by_word = {word: -search.payoff(word) for word in words}
        highest_cost = _NEARLY_AS_GOOD * min(cost_by_word.values())
        return rng.choice([word for word in words if cost_by_word[word] <= highest_cost])
    information = _information(table).round(_BITS_DIGITS)
    count = _TOP_CHOICES if board.clues else _TOP_OPENERS
    costs = np.where(table.allowed, -information, np.inf)
    most_telling: list[int] = indices_of_least(costs, count).tolist()
    return table.words[rng.choice(most_telling)]


def _information(table: ReplyTable) -> Array:
    """Return the bits that each of a table's guesses is expected to give."""
    chances = (table.weights / table.weights.sum()).astype(np.float32)
    reply_chances = np.array(
        [np.einsum("r,rg->g", chances, table.replies == code) for code in table.reply_codes]
    )
    return np.asarray(-(reply_chances * log2_or_zero(reply_chances)).sum(axis=0))


def _any_anagram(board: Board, guess: str, rng: Random) -> str:
    """Return a random candidate with the guess's letters, or the guess if there is none.

    Such a candidate tells just as much. If the order were fixed, the last would be a safe secret.
    """
    anagrams = [word for word in board.printable_candidates if sorted(word) == sorted(guess)]
    return rng.choice(anagrams) if anagrams else guess
