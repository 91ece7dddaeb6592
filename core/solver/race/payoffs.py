"""What each finishing turn is worth to a side, from how soon its rival is likely to finish.

The rival is imagined as a good player who wastes some guesses. How many it wastes is judged from
the rows that it has played so far.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import comb, log2, sqrt
from statistics import NormalDist

from core.advice import Vocabulary
from core.board import Board
from core.games.race import Race
from core.games.rules import Rules, WordRules
from core.round import Round
from core.solver.coach.cached_tables import among_the_likely, table_for
from core.solver.meter import WorkMeter
from core.solver.tables.sampling import sample

Chances = Mapping[int, float]
"""The chance of needing each number of guesses."""

LEAST_ODDS_OF_FAMILIAR_WORD = 0.65
"""How likely a person is to hide a familiar word off the common list, beside one that is on it."""

_TURNS = 24  # payoffs; a side that needs more has no chance worth counting
_NEGLIGIBLE_CHANCE = 1e-4
_ROUNDING = 1e-12  # by which chances may fail to add up to 1

# A good player on a small board: each step is one of a few good guesses, played against the secret.
_MOST_PLAYED_OUT = 16  # likely candidates
_GOOD_GUESSES = 3

# A good player on a large board, as measured on the solver's games.
_GUESSES_BESIDE_THE_BITS = 1.2
_SHARE_OF_MOST_BITS = 0.84  # that a good guess gets, of the most that its replies could carry
_GUESSES_FOR_A_RARE_SECRET = 2
_SPREAD_PER_GUESS = 0.15  # the standard deviation, as a share of the mean

# The share of a good guess's information that the rival's guesses get.
_USUAL_PACE = 0.92
_WEIGHT_OF_USUAL_PACE = 2  # in guesses
_SLOWEST_PACE = 0.4
_SAMPLE_SIZE = 100  # candidates, on which a guess's information is measured

_SPREAD_OF_ONE_GAME = 1.1  # of the difference between the two sides' guesses


def payoffs(race: Race, board: Board, tries: int | None, meter: WorkMeter) -> list[float]:
    """Return a side's chance of winning if it finds the secret with each guess from now on.

    `board` is the side's own, and `tries` the guesses that it has left, or None for no limit.
    """
    rivals_chances = _chances_of_total(race.rival, meter)
    # In a match, a code that isn't broken counts as one guess more than the tries.
    turn_count = _TURNS if tries is None else tries + 1
    guesses_made = len(board.clues)
    totals = range(guesses_made + 1, guesses_made + 1 + turn_count)
    return [_payoff(race, total, rivals_chances) for total in totals]


def payoff_of_finished(round: Round, race: Race, meter: WorkMeter) -> float:
    """Return the chance of winning for a side whose own round is over."""
    [total] = _chances_of_total(round, meter)
    payoff = _payoff(race, total, _chances_of_total(race.rival, meter))
    return payoff if payoff < 1 - _ROUNDING else 1


def _payoff(race: Race, total: int, rivals_chances: Chances) -> float:
    """Return a side's chance of winning if its round counts as `total` guesses."""
    by_rivals_total = [
        chance * _win_chance(race, lead=race.score.lead + rivals_total - total)
        for rivals_total, chance in rivals_chances.items()
    ]
    return min(sum(by_rivals_total), 1)


def around(mean: float) -> Chances:
    """Return the chances of needing each number of guesses, given only their mean."""
    curve = NormalDist(mean, _SPREAD_PER_GUESS * mean)
    chances = {count: curve.cdf(count + 0.5) - curve.cdf(count - 0.5) for count in range(1, _TURNS)}
    return _normalized(chances)


def _win_chance(race: Race, lead: int) -> float:
    """Return a side's chance of winning, if it ends this game so many guesses ahead."""
    if race.score.games_to_come:
        final_lead = NormalDist(lead, _SPREAD_OF_ONE_GAME * sqrt(race.score.games_to_come))
        return 1 - final_lead.cdf(0)
    if lead == 0:
        return race.worth_of_a_tie
    return 1.0 if lead > 0 else 0.0


def _chances_of_total(rival: Round, meter: WorkMeter) -> Chances:
    """Return the chances of the number of guesses that the rival's whole round will count as."""
    guesses_made = len(rival.guesses)
    if rival.won:
        return {guesses_made: 1}
    most_counted = _TURNS + guesses_made if rival.tries is None else rival.tries + 1
    if rival.over:
        return {most_counted: 1}

    board = Board(_expecting_any_familiar_word(rival.rules), rival.boards[0].clues)
    [secret] = rival.secrets
    good_players_chances = _chances_for_good_player(board, secret, meter)
    totals: dict[int, float] = defaultdict(float)
    for count, chance in _at_pace(good_players_chances, _pace(board)).items():
        totals[min(guesses_made + count, most_counted)] += chance
    return totals


@lru_cache(maxsize=4)
def _expecting_any_familiar_word(rules: Rules) -> Rules:
    """Return the rules as a rival reasons about a person's secret, which may well be a plural.

    Rules whose secrets are all equally likely are returned unchanged.
    """
    if not isinstance(rules, WordRules) or not rules.lexicon.weights:
        return rules
    lexicon = rules.lexicon
    familiar = filter(lexicon.is_known, lexicon.secrets)
    weights = {word: max(lexicon.weight(word), LEAST_ODDS_OF_FAMILIAR_WORD) for word in familiar}
    return replace(rules, words=replace(lexicon, weights=weights))


def _chances_for_good_player(board: Board, secret: str, meter: WorkMeter) -> Chances:
    """Return the chances of the further guesses that a good player needs to find this secret."""
    if len(board.likely) > _MOST_PLAYED_OUT:
        return around(_mean_on_large_board(board, secret))
    guesses = _good_guesses(board, meter)
    chances: dict[int, float] = defaultdict(float)
    for guess in guesses:
        after = board.with_clue(guess, board.rules.score(guess, secret))
        later_chances = {0: 1.0} if after.solved else _chances_for_good_player(after, secret, meter)
        for later, chance in later_chances.items():
            chances[1 + later] += chance / len(guesses)
    return chances


def _good_guesses(board: Board, meter: WorkMeter) -> list[str]:
    """Return a few guesses of which a good player might play any."""
    likely = board.likely
    favourites = [word for word in likely if 2 * board.chance(word) > board.chance(likely[0])]
    are_anagrams = len({"".join(sorted(word)) for word in favourites}) == 1
    if len(favourites) <= 2 or (are_anagrams and not board.rules.positional):
        return favourites
    narrowed = among_the_likely(board, Vocabulary.EVERYDAY)
    cached = table_for(narrowed, Vocabulary.EVERYDAY)
    guesses = cached.values.shortlist(cached.position(narrowed, None), _GOOD_GUESSES, meter)
    return [cached.table.words[guess] for guess in guesses] or favourites


def _mean_on_large_board(board: Board, secret: str) -> float:
    """Return about how many guesses a good player needs among a board's many candidates."""
    bits_needed = log2(len(board.likely))
    mean = _GUESSES_BESIDE_THE_BITS + bits_needed / _bits_of_good_guess(board)
    is_rare = board.rules.has_words and not board.chance(secret)
    return mean + _GUESSES_FOR_A_RARE_SECRET if is_rare else mean


def _bits_of_good_guess(board: Board) -> float:
    reply_count = len(board.rules.replies) - 1  # a win is too rare to count
    return _SHARE_OF_MOST_BITS * log2(reply_count)


def _pace(board: Board) -> float:
    """Return the share of a good guess's information that a board's guesses have got, to 1."""
    good_bits = _bits_of_good_guess(board)
    paces = [_USUAL_PACE] * _WEIGHT_OF_USUAL_PACE
    for row, guess in enumerate(board.guesses):
        candidates = sample(board.rewound(row).likely, _SAMPLE_SIZE)
        if len(candidates) > _MOST_PLAYED_OUT:  # among fewer, even a good guess tells little
            groups = board.rules.groups(guess, candidates).values()
            shares = [len(group) / len(candidates) for group in groups]
            paces.append(-sum(share * log2(share) for share in shares) / good_bits)
    return min(max(sum(paces) / len(paces), _SLOWEST_PACE), 1)


def _at_pace(chances: Chances, pace: float) -> Chances:
    """Return the chances for a player whose guesses before the last are each wasted or not.

    `pace` is the chance that a guess isn't wasted.
    """
    slower: dict[int, float] = defaultdict(float)
    for count, chance in chances.items():
        useful = count - 1
        if useful == 0:
            slower[count] += chance
            continue
        for wasted in range(_TURNS):
            orders = comb(useful - 1 + wasted, wasted)  # the last of them all is a useful one
            share = orders * pace**useful * (1 - pace) ** wasted
            slower[count + wasted] += chance * share
    return _normalized(slower)


def _normalized(chances: Chances) -> Chances:
    """Return chances without the negligible ones, scaled to add up to 1."""
    kept = {count: chance for count, chance in chances.items() if chance > _NEGLIGIBLE_CHANCE}
    total = sum(kept.values())
    return {count: chance / total for count, chance in kept.items()}
