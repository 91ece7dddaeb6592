"""A round's ledger: score = par + cost - saved, whatever the game and however it is played."""

from dataclasses import replace
from functools import cache
from itertools import cycle, product
from math import prod
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import languages, load_lexicon
from core import Board, Jotto, Lexicon, Mastermind, Mode, Refusal, Round, Rules, Vocabulary, Wordle
from core.coach.story import ledger_of, mean_skill
from core.ledger import LOSS, luck, skill
from core.solver import Solver, review
from core.solver.coach.coach import Coach
from tests.core.examples import WORDLE

LOOK_ALIKES = [word for word in WORDLE.lexicon.secrets if word.endswith(("ght", "tch", "ack"))][:30]
WORDS = [*LOOK_ALIKES, *WORDLE.lexicon.secrets[::90]]
EVEN = Lexicon.of(WORDS, ["fuzzy", "flams"])
WEIGHTED = replace(EVEN, weights=dict(zip(EVEN.secrets, cycle([1, 0.5, 0.1]))))
WITH_ANAGRAMS = Lexicon.of([*WORDS, "least", "steal"])


class SmallGame(NamedTuple):
    rules: Rules
    tries: int | None
    boards: int = 1

    def deal(self, rng):
        secrets = rng.sample(list(self.rules.lexicon.secrets), self.boards)
        return Round.against(self.rules, *secrets, tries=self.tries)


GAMES = {
    "wordle": SmallGame(Wordle(EVEN), tries=4),
    "hard, weighted": SmallGame(Wordle(WEIGHTED, Mode.HARD), tries=4),
    "strict": SmallGame(Wordle(EVEN, Mode.STRICT), tries=3),
    "jotto": SmallGame(Jotto(WEIGHTED), tries=6),
    "anagrams win": SmallGame(Jotto(WITH_ANAGRAMS, anagram_wins=True), tries=None),
    "mastermind": SmallGame(Mastermind(pegs=3, colors=4), tries=4),
}
SEVERAL_BOARDS = {
    "two boards": SmallGame(Wordle(Lexicon.of(WORDS[::4], ["flams"])), tries=4, boards=2),
    "four boards": SmallGame(Wordle(WEIGHTED), tries=7, boards=4),
}
EVERY_GAME = GAMES | SEVERAL_BOARDS


def reviewed(round):
    return list(review(round, Solver()))


def score_of(round):
    return len(round.guesses) if round.won else len(round.guesses) + LOSS


def play_carelessly(game, rng, guesses=99):
    """Deal a round, and guess mostly candidates, but sometimes any word that the mode allows."""
    round = game.deal(rng)
    allows_any_word = getattr(game.rules, "mode", Mode.NORMAL) is Mode.NORMAL
    while not round.over and len(round.guesses) < guesses:
        words = rng.choice(round.unsolved).candidates
        if allows_any_word and rng.random() < 0.3:
            words = game.rules.lexicon.guesses
        round = round.play(rng.choice(words))
    return round


@given(st.sampled_from(list(EVERY_GAME)), st.integers())
def test_a_win_scores_its_guesses_a_loss_its_price_and_no_cost_is_negative(name, seed):
    round = play_carelessly(EVERY_GAME[name], Random(seed))
    turns = reviewed(round)
    assert ledger_of(turns).score == pytest.approx(score_of(round))
    assert min(turn.cost for turn in turns) >= 0


@pytest.mark.parametrize("guesses", [1, 2, 3])
@pytest.mark.parametrize("name", GAMES)
def test_luck_averages_zero_over_the_secrets_by_their_odds(name, guesses):
    round = play_carelessly(GAMES[name], Random(guesses), guesses)
    *earlier_guesses, last_guess = round.guesses
    before = round.rewound(len(earlier_guesses))
    turns = []
    mean_saved = 0
    for secret, chance in before.boards[0].odds:
        after = replace(before, secrets=(secret,)).play(last_guess)
        turn = reviewed(after)[-1]
        turns.append(turn)
        mean_saved += chance * turn.saved

    # A guess that beats the coach's own has no cost to go below, so its gain counts as luck.
    judgement = turns[0].judgement
    gain = max(judgement.coachs_guess.expected - judgement.played.expected, 0)
    assert mean_saved == pytest.approx(gain, abs=1e-6)
    assert gain < 0.06
    # The secret makes no difference to the judgement.
    assert {turn.cost for turn in turns} == {judgement.cost}
    assert {turn.best for turn in turns} == {judgement.best}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", SEVERAL_BOARDS)
def test_luck_averages_zero_over_the_deals_of_several_boards(name, seed):
    round = play_carelessly(SEVERAL_BOARDS[name], Random(seed), guesses=3)
    *earlier_guesses, last_guess = round.guesses
    before = round.rewound(len(earlier_guesses))
    mean_saved = 0
    for deal in product(*(list(board.odds) for board in before.boards)):
        secrets, chances = zip(*deal, strict=True)
        after = replace(before, secrets=secrets).play(last_guess)
        mean_saved += prod(chances) * reviewed(after)[-1].saved
    assert mean_saved == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=list(EVERY_GAME))
def test_the_guess_that_a_hint_gives_is_never_faulted(game):
    rng = Random(0)
    for _ in range(8):
        round = play_carelessly(game, rng, guesses=1)
        while not round.over:
            *_, advice = Coach(Vocabulary.ALL).advise(round.boards, round.tries_left)
            round = round.play(advice.suggestions[0].guess)
        turns = reviewed(round)
        assert not any(turn.cost for turn in turns[1:])
        assert ledger_of(turns).score == pytest.approx(score_of(round))


@pytest.mark.parametrize("seed", range(12))
def test_a_small_position_is_worth_what_trying_every_guess_finds(seed):
    words = Random(seed).sample(LOOK_ALIKES, 7)
    mode = Mode.HARD if seed % 2 else Mode.NORMAL
    board = Board(Wordle(Lexicon.of(words, ["flams"]), mode))
    best = Coach().best([board], tries=3).suggestions[0]
    assert best.expected == pytest.approx(best_score(board, tries=3))


@cache
def best_score(board, tries):
    """Return the least expected score from a position, by trying every legal guess."""
    if board.solved:
        return 0
    if not tries:
        return LOSS
    legal = [guess for guess in board.rules.lexicon.guesses if is_legal(board, guess)]
    return 1 + min(mean_score_after(board, guess, tries - 1) for guess in legal)


def mean_score_after(board, guess, tries):
    total = 0
    for reply, group in board.rules.groups(guess, board.candidates).items():
        total += len(group) * best_score(board.with_clue(guess, reply), tries)
    return total / len(board.candidates)


def is_legal(board, guess):
    try:
        board.rules.accept(guess, board.clues)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(("cost", "mark"), [(0, 99), (0.05, 94), (0.5, 50), (1, 0), (4, 0)])
def test_skill_follows_from_the_cost(cost, mark):
    assert skill(cost) == mark


@pytest.mark.parametrize(
    ("saved", "mark"), [(-5, 0), (-0.5, 26), (0, 50), (0.5, 74), (1, 90), (5, 99)]
)
def test_luck_follows_from_the_guesses_saved(saved, mark):
    assert luck(saved) == mark


FOUR_LOOK_ALIKES = Wordle(Lexicon.of(["fight", "light", "might", "night"], ["flams"]))


def test_a_wasted_guess_costs_one():
    round = Round.against(FOUR_LOOK_ALIKES, "light", tries=6).play("flams").play("flams")
    repeat = reviewed(round)[-1]
    assert repeat.cost == 1
    assert repeat.saved == 0
    assert repeat.skill == 0
    assert repeat.luck == 50


def test_a_wasted_last_try_costs_the_chance_of_escaping_a_loss():
    [last] = reviewed(Round.against(FOUR_LOOK_ALIKES, "light", tries=1).play("flams"))
    assert last.cost == LOSS / 4


def test_the_opener_and_forced_moves_stay_out_of_the_mean_skill():
    round = Round.against(Wordle(EVEN), "light", tries=9)
    for guess in ("fuzzy", "fuzzy", "flams", "light"):
        round = round.play(guess)
    turns = reviewed(round)
    opener, repeat, probe, last = turns
    assert repeat.skill == 0
    assert last.judgement.forced
    assert mean_skill(turns) == pytest.approx(probe.skill / 2, abs=0.5)
    assert mean_skill([opener]) is None


def test_a_guess_that_all_but_wins_a_board_costs_next_to_nothing():
    weights = {"crane": 1, "motto": 1, "potto": 0.04, "fuzzy": 1}
    rules = Wordle(replace(Lexicon.of(weights), weights=weights))
    round = Round.against(rules, "crane", "motto", tries=7).scored("otter")
    assert Coach().judge(round.boards, 6, "motto").cost < 0.04


@pytest.mark.parametrize(
    ("language", "length"), [*((code, 5) for code in languages()), ("en", 4), ("en", 8)]
)
def test_the_plausible_words_are_few_and_have_nearly_all_the_odds(language, length):
    lexicon = load_lexicon("all", length, language)
    plausible = lexicon.plausible
    assert set(load_lexicon("common", length, language).secrets) <= set(plausible)
    assert len(plausible) <= 4_000
    assert not lexicon.inflected.intersection(plausible).difference(lexicon.everyday)
    assert sum(map(lexicon.weight, plausible)) > 0.95 * sum(lexicon.weights.values())


def test_words_outside_the_common_list_have_the_odds_that_real_answers_show():
    lexicon = load_lexicon("all")
    total = sum(lexicon.weights.values())
    share_of_common_words = len(WORDLE.lexicon.secrets) / total
    assert 1 - share_of_common_words == pytest.approx(0.032, abs=0.005)
    assert sum(map(lexicon.weight, lexicon.inflected)) / total < 0.001


@pytest.mark.parametrize("name", ["wordle", "hard, weighted"])
def test_the_costs_by_secret_add_up_to_the_cost(name):
    game = GAMES[name]
    board = Board(game.rules).with_clue("fuzzy", game.rules.score("fuzzy", "catch"))
    coach = Coach(Vocabulary.ALL)
    judgements = [coach.judge([board], 3, guess) for guess in board.likely]
    mistakes = [judgement for judgement in judgements if judgement.is_mistake]
    assert mistakes
    for mistake in mistakes:
        assert sum(mistake.cost_by_secret.values()) == pytest.approx(mistake.cost)
