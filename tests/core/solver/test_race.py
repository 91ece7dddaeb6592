"""Playing to win a duel or a match."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import pytest

from assets import load_lexicon
from core import Board, Duel, Jotto, Lexicon, Mastermind, MatchScore, Opponent, Race, Round
from core.coach.lesson_kinds import Lesson
from core.coach.story import ledger_of
from core.games.duel import MatchGame
from core.games.race import SINGLE_GAME
from core.solver import opponent_move
from core.solver.coach.coach import Coach
from core.solver.meter import WorkMeter
from core.solver.opponents import hardness
from core.solver.opponents.expert import choose_secret
from core.solver.race.payoffs import payoffs
from core.solver.race.search import RaceSearch
from core.solver.tables.reply_table import ReplyTable
from tests.core.examples import JOTTO

LOOK_ALIKES = ["batch", "hatch", "latch", "match", "patch", "watch"]
SMALL = Jotto(Lexicon.of([*LOOK_ALIKES, "brick"], ["blimp", "whelm", "blows"]))


def round_after(secret, *guesses, rules=SMALL, tries=None):
    round = Round.against(rules, secret, tries=tries)
    for guess in guesses:
        round = round.scored(guess)
    return round


RIVAL_ABOUT_TO_WIN = round_after("brick", "batch")
"""BRICK is the only word left for the rival."""


def last_chance():
    """Return a duel in which the rival opened, and will win unless the player does so now."""
    return Duel(round_after("watch"), RIVAL_ABOUT_TO_WIN, rival_opens=True)


def first_payoffs(duel, score=SINGLE_GAME):
    board = duel.player.boards[0]
    return payoffs(Race.of(duel, score), board, duel.player.tries_left, WorkMeter())[:3]


# What a finish is worth


def test_whoever_opened_wins_a_tie():
    opened = Duel(round_after("watch", "brick"), RIVAL_ABOUT_TO_WIN)
    assert first_payoffs(opened) == [1, 0, 0]
    assert first_payoffs(last_chance()) == [1, 0, 0]


def test_a_last_reply_is_worth_a_draw():
    assert first_payoffs(replace(last_chance(), last_reply=True)) == [1, 0.5, 0]


def test_the_last_game_of_a_match_is_won_on_the_whole_score():
    code = Mastermind()
    rival = round_after("RROO", "GGGG", "RROO", rules=code, tries=8)
    game = MatchGame(round_after("PBRB", rules=code, tries=8), rival, rival_opens=True)
    assert first_payoffs(game) == [1, 0.5, 0]
    assert first_payoffs(game, MatchScore(lead=1)) == [1, 1, 0.5]
    first, second, third = first_payoffs(game, MatchScore(games_to_come=2))
    assert 1 > first > second > third > 0
    assert second == pytest.approx(0.5)


def test_a_rival_who_wastes_guesses_is_expected_to_take_longer():
    sharp = round_after("plain", "stare", "cloud", rules=JOTTO)
    wasteful = round_after("plain", "stare", "tears", "rates", "cloud", rules=JOTTO)

    def chance_with_five_more(rival):
        board = round_after("brick", *["fuzzy"] * len(rival.guesses), rules=JOTTO).boards[0]
        return payoffs(Race(rival, worth_of_a_tie=1), board, None, WorkMeter())[4]

    assert chance_with_five_more(wasteful) > chance_with_five_more(sharp)


def test_a_past_turn_sees_only_the_rivals_guesses_before_it():
    duel = Duel(round_after("watch", "batch", "match"), round_after("brick", "hatch", "latch"))
    assert Race.before_row(duel, 1).rival.guesses == ("hatch",)
    assert Race.before_row(replace(duel, rival_opens=True), 0).rival.guesses == ("hatch",)


def test_a_rival_with_one_familiar_word_left_is_about_to_win_although_it_is_a_plural():
    any_word = Jotto(load_lexicon("all"))
    rival = round_after("woods", "stare", "cloud", "downy", "swing", "words", rules=any_word)
    board = round_after("brick", *["fuzzy"] * 4, rules=JOTTO).boards[0]
    _, if_found_next, *_ = payoffs(Race(rival, 0), board, None, WorkMeter())
    assert [word for word in rival.boards[0].candidates if any_word.lexicon.is_known(word)] == [
        "woods"
    ]
    assert if_found_next == 0


# The search, against brute force


@pytest.mark.parametrize("seed", range(30))
def test_a_small_endgame_is_worth_what_trying_every_guess_finds(seed):
    rng = Random(seed)
    if seed % 3:
        words = rng.sample(JOTTO.lexicon.secrets, 30)
        weights = dict(zip(words[:8], rng.choices([1, 0.5, 0.2], k=8), strict=True))
        rules = Jotto(replace(Lexicon.of(words[:8], words), weights=weights))
        board = Board(rules)
    else:
        rules = Mastermind(pegs=3, colors=3)
        board = round_after(rng.choice(["RRO", "OOO", "YRR", "OYR"]), "ROY", rules=rules).boards[0]
    worths = [*sorted((rng.random() for _ in range(3)), reverse=True), 0]

    @cache
    def best_total(candidates, turn):
        if worths[turn] == 0:
            return 0
        return max(total_with(guess, candidates, turn) for guess in rules.lexicon.guesses)

    def total_with(guess, candidates, turn):
        total = 0
        for group in rules.groups(guess, candidates).values():
            if list(group) == [guess]:
                total += rules.lexicon.weight(guess) * worths[turn]
            else:
                total += best_total(tuple(group), turn + 1)
        return total

    table = ReplyTable(board, WorkMeter(), 1 << 20)
    search = RaceSearch(table, table.start(None).group, worths, WorkMeter())
    candidates = tuple(board.candidates)
    weight = rules.lexicon.total_weight(candidates)
    assert search.is_exact
    assert search.best().payoff == pytest.approx(best_total(candidates, 0) / weight, abs=1e-4)
    for guess in rng.sample(list(rules.lexicon.guesses), 5):
        truth = total_with(guess, candidates, 0) / weight
        assert search.payoff(guess) == pytest.approx(truth, abs=1e-4)


# The expert


@pytest.mark.parametrize("seed", range(5))
def test_the_expert_gambles_when_its_rival_is_about_to_win(seed):
    duel = last_chance()
    move = opponent_move(duel.player.boards[0], Opponent.EXPERT, Random(seed), Race.of(duel))
    assert move.guess in SMALL.lexicon.secrets


@pytest.mark.parametrize("seed", range(4))
def test_the_experts_last_try_could_be_the_code(seed):
    rules = Mastermind()
    own = round_after("PBRB", "GGYO", rules=rules, tries=2)
    game = MatchGame(own, round_after("RROO", rules=rules, tries=2))
    move = opponent_move(own.boards[0], Opponent.EXPERT, Random(seed), Race.of(game))
    assert move.guess in own.boards[0].candidates


def test_the_expert_opens_mastermind_with_any_colours_in_any_places():
    board = Board(Mastermind(pegs=3, colors=4))
    openers = {opponent_move(board, Opponent.EXPERT, Random(seed)).guess for seed in range(20)}
    assert len(openers) > 10
    assert len({tuple(sorted(Counter(opener).values())) for opener in openers}) == 1


def test_the_expert_tries_anagrams_in_any_order():
    board = Board(Jotto(Lexicon.of(["least", "steal", "slate"])))
    guesses = {opponent_move(board, Opponent.EXPERT, Random(seed)).guess for seed in range(20)}
    assert guesses == {"least", "steal", "slate"}


def test_the_expert_favours_hard_words_but_varies_them():
    guess_counts = hardness.hardness(JOTTO)
    usual = fmean(guess_counts.values())
    assert guess_counts["least"] == guess_counts["steal"]
    rng = Random(0)
    secrets = [choose_secret(JOTTO, JOTTO.lexicon.secrets, rng) for _ in range(100)]
    assert fmean(map(guess_counts.get, secrets)) > usual + 0.3
    assert len(set(secrets)) > 60


def test_hardness_is_kept_in_a_store_and_read_back(monkeypatch):
    rules = SMALL
    monkeypatch.setattr(hardness, "_in_memory", {})
    store = {}
    computed = hardness.hardness(rules, store)
    [(key, guess_counts)] = store.items()
    assert guess_counts == list(computed.values())

    monkeypatch.setattr(hardness, "_in_memory", {})
    store[key] = [7.0] * len(guess_counts)
    assert set(hardness.hardness(rules, store).values()) == {7}


# The coach


def judged(duel, guess):
    return Coach().judge(duel.player.boards, None, guess, Race.of(duel))


def test_a_probe_is_faulted_when_the_rival_is_about_to_win():
    duel = last_chance()
    quickest = Coach().best(duel.player.boards, None).suggestions[0]
    assert not quickest.candidate

    judgement = judged(duel, quickest.guess)
    assert judgement.lesson is Lesson.RACE
    assert judgement.race.win_cost == pytest.approx(1 / 7, abs=1e-4)
    assert judgement.best.candidate


def test_a_needed_gamble_costs_no_guesses():
    duel = last_chance()
    assert Coach().judge(duel.player.boards, None, "batch").is_mistake
    assert judged(duel, "batch").cost == 0
    assert judged(duel, "batch").lesson is Lesson.GOOD


def test_a_hint_goes_by_the_chance_of_winning():
    duel = last_chance()
    *_, advice = Coach().advise(duel.player.boards, None, Race.of(duel))
    assert advice.suggestions[0].candidate
    assert advice.suggestions[0].win_chance == pytest.approx(1 / 7, abs=1e-4)
    assert not advice.proved


def test_among_many_words_the_last_chance_is_still_a_word_that_fits():
    rules = Jotto(Lexicon.of(JOTTO.lexicon.secrets[:100], JOTTO.lexicon.secrets[:800]))
    duel = replace(last_chance(), player=round_after("about", rules=rules))
    race = Race.of(duel)
    hint = Coach().best(duel.player.boards, None, race).suggestions[0]
    assert hint.win_chance == pytest.approx(1 / 100)
    move = opponent_move(duel.player.boards[0], Opponent.EXPERT, Random(0), race)
    assert move.guess in rules.lexicon.secrets


def test_the_ledger_of_a_duel_adds_up():
    duel = Duel(round_after("watch", "batch", "watch"), round_after("brick", "batch"))
    races = [Race.before_row(duel, row) for row in range(2)]
    assert ledger_of(list(Coach().review(duel.player, races))).score == pytest.approx(2)
