"""A round's ledger: score = par + cost - saved, whatever the game and however it is played."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import languages, load_lexicon
from core import Board, Jotto, Lexicon, Mastermind, Mode, Round, Vocabulary, Wordle
from core.coach.story import ledger_of, mean_skill
from core.ledger import LOSS, luck, skill
from core.solver import Solver, review
from core.solver.coach.coach import Coach
from tests.core.examples import WORDLE

WORDS = [w for w in WORDLE.lexicon.secrets if w[2:] in ("ght", "tch", "ack")][:30]
WORDS += WORDLE.lexicon.secrets[::90]
EVEN = Lexicon.of(WORDS, ["fuzzy", "flams"])
WEIGHTED = replace(EVEN, weights={w: (1, 0.5, 0.1)[n % 3] for n, w in enumerate(EVEN.secrets)})
GAMES = {
    "wordle": (Wordle(EVEN), 4),
    "hard, weighted": (Wordle(WEIGHTED, Mode.HARD), 4),
    "strict": (Wordle(EVEN, Mode.STRICT), 3),
    "jotto": (Jotto(WEIGHTED), 6),
    "anagrams win": (Jotto(Lexicon.of([*WORDS, "least", "steal"]), anagram_wins=True), None),
    "mastermind": (Mastermind(3, 4), 4),
}
games = st.sampled_from(list(GAMES)).map(GAMES.get)


def reviewed(round):
    return list(review(round, Solver()))


def careless(round, rng, guesses=99):
    """Now a candidate, and now any word that the mode allows."""
    while not round.over and len(round.guesses) < guesses:
        board = rng.choice(round.unsolved)
        free = getattr(round.rules, "mode", Mode.NORMAL) is Mode.NORMAL and rng.random() < 0.3
        round = round.play(rng.choice(round.rules.lexicon.guesses if free else board.candidates))
    return round


def dealt(rules, tries, rng, boards=1):
    return Round.against(rules, *rng.sample(list(rules.lexicon.secrets), boards), tries=tries)


@given(games, st.integers())
def test_a_win_scores_its_guesses_a_loss_its_price_and_no_cost_is_negative(game, seed):
    round = careless(dealt(*game, rng := Random(seed)), rng)
    turns = reviewed(round)
    score = len(round.guesses) + (0 if round.won else LOSS)
    assert ledger_of(turns).score == pytest.approx(score)
    assert min(turn.cost for turn in turns) >= 0


@given(games, st.integers(), st.integers(1, 3))
def test_luck_averages_zero_over_the_secrets_by_their_odds(game, seed, guesses):
    round = careless(dealt(*game, rng := Random(seed)), rng, guesses)
    before, guess = round.rewound(len(round.guesses) - 1), round.guesses[-1]
    outcomes = [
        (chance, reviewed(replace(before, secrets=(secret,)).play(guess))[-1])
        for secret, chance in before.boards[0].odds
    ]
    # A guess that beats the coach's own has no cost to go below, so its gain counts as luck.
    judgement = outcomes[0][1].judgement
    gain = max(judgement.standard.expected - judgement.played.expected, 0)
    assert sum(chance * turn.saved for chance, turn in outcomes) == pytest.approx(gain, abs=1e-6)
    assert gain < 0.06
    assert len({(turn.cost, turn.best) for _, turn in outcomes}) == 1


@pytest.mark.parametrize("game", [*GAMES, "boards"])
def test_the_guess_that_a_hint_gives_is_never_faulted(game):
    rng, (rules, tries) = Random(0), GAMES.get(game, (Wordle(WEIGHTED), 7))
    for _ in range(8):
        round = careless(dealt(rules, tries, rng, 4 if game == "boards" else 1), rng, 1)
        while not round.over:
            *_, advice = Coach(Vocabulary.ALL).advise(round.boards, round.tries_left)
            round = round.play(advice.suggestions[0].guess)
        turns = reviewed(round)
        assert [turn.cost for turn in turns[1:]] == [0] * (len(turns) - 1)
        assert ledger_of(turns).score == pytest.approx(len(turns) + (0 if round.won else LOSS))


@pytest.mark.parametrize("seed", range(12))
def test_a_small_position_is_worth_what_trying_every_guess_finds(seed):
    words = Random(seed).sample(WORDS[:30], 7)
    rules = Wordle(Lexicon.of(words, ["flams"]), Mode.HARD if seed % 2 else Mode.NORMAL)

    @cache
    def worth(board, tries):
        if board.solved or not tries:
            return 0 if board.solved else LOSS

        def after(guess):
            parts = rules.groups(guess, board.candidates).items()
            return sum(len(g) * worth(board.with_clue(guess, r), tries - 1) for r, g in parts)

        legal = [g for g in rules.lexicon.guesses if is_legal(rules, g, board.clues)]
        return 1 + min(map(after, legal)) / len(board.candidates)

    best = Coach().best([Board(rules)], 3).suggestions[0]
    assert best.expected == pytest.approx(worth(Board(rules), 3))


def is_legal(rules, guess, clues):
    try:
        return bool(rules.accept(guess, clues))
    except ValueError:
        return False


def test_skill_and_luck_follow_from_the_ledger():
    assert [skill(cost) for cost in (0, 0.05, 0.5, 1, 4)] == [99, 94, 50, 0, 0]
    assert [luck(saved) for saved in (-5, -0.5, 0, 0.5, 1, 5)] == [0, 26, 50, 74, 90, 99]


def test_a_wasted_guess_costs_one_and_a_wasted_last_try_the_chance_of_escaping_a_loss():
    rules = Wordle(Lexicon.of(["fight", "light", "might", "night"], ["flams"]))
    _, again = reviewed(Round.against(rules, "light", tries=6).play("flams").play("flams"))
    assert (again.cost, again.saved, again.skill, again.luck) == (1, 0, 0, 50)
    [last] = reviewed(Round.against(rules, "light", tries=1).play("flams"))
    assert last.cost == LOSS / 4


def test_the_opener_and_forced_moves_stay_out_of_the_mean_skill():
    round = Round.against(Wordle(EVEN), "light", tries=9)
    for guess in ("fuzzy", "fuzzy", "flams", "light"):
        round = round.play(guess)
    _, repeat, probe, last = turns = reviewed(round)
    assert (repeat.skill, last.judgement.forced) == (0, True)
    assert mean_skill(turns) == pytest.approx(probe.skill / 2, abs=0.5)
    assert mean_skill(turns[:1]) is None


def test_a_guess_that_all_but_wins_a_board_costs_next_to_nothing():
    lexicon = Lexicon.of(["crane", "motto", "potto", "fuzzy"])
    rules = Wordle(replace(lexicon, weights={"crane": 1, "motto": 1, "potto": 0.04, "fuzzy": 1}))
    round = Round.against(rules, "crane", "motto", tries=7)
    clued = [
        board.with_clue("otter", rules.score("otter", s))
        for board, s in zip(round.boards, round.secrets, strict=True)
    ]
    assert Coach().judge(clued, 6, "motto").cost < 0.04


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
    assert 1 - len(WORDLE.lexicon.secrets) / total == pytest.approx(0.032, abs=0.005)
    assert sum(map(lexicon.weight, lexicon.inflected)) / total < 0.001
