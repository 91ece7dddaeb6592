"""Several boards, the adversary, house rules and duels."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from app.words.library import Library
from assets import load_lexicon
from core import (
    Board,
    Duel,
    GameError,
    Jotto,
    Lexicon,
    Mastermind,
    Opponent,
    Place,
    Record,
    Repeat,
    Rival,
    Round,
    Setup,
    Wordle,
)
from core.games.duel import MatchGame
from core.solver import opponent_move
from tests.core.examples import JOTTO, WORDLE, board_after, setups
from tests.histories import NOON

LEVELS = [level for level in Opponent if level is not Opponent.FRIEND]
ANY_WORD = Jotto(load_lexicon("all"))


def test_a_guess_goes_to_every_unsolved_board():
    round = Round.against(WORDLE, "crane", "story", tries=3).play("crane").play("slate")
    assert [board.guesses for board in round.boards] == [("crane",), ("crane", "slate")]
    assert (round.over, round.play("story").won, round.play("moist").won) == (False, True, False)
    assert [Setup("wordle", boards=boards).tries for boards in (2, 4)] == [7, 9]


@pytest.mark.parametrize(("rules", "guess"), [(WORDLE, "crane"), (Mastermind(), "RROO")])
def test_the_adversary_keeps_the_most_candidates(rules, guess):
    first, last = (
        Round.against(rules, secret, adversary=True).play(guess)
        for secret in (guess, rules.lexicon.secrets[-1])
    )
    assert first == last
    sizes = map(len, rules.groups(guess, list(rules.lexicon.secrets)).values())
    assert len(first.boards[0].candidates) == max(sizes)


def test_the_adversary_concedes_only_when_it_must():
    round = Round.against(Wordle(Lexicon.of(["fight", "light"])), "fight", adversary=True)
    assert not (round := round.play("fight")).over
    assert round.play("light").won


def test_house_rules():
    with pytest.raises(Repeat, match="L can't be repeated"):
        Jotto(JOTTO.words, repeats=False).accept("hello")
    assert "hello" not in Board(Jotto(JOTTO.words, repeats=False)).candidates
    assert Round.against(Jotto(JOTTO.words, anagram_wins=True), "steal").play("least").won


def test_mastermind_sizes():
    assert Setup("mastermind", pegs=5, colors=8).tries == 12
    assert len(Board(Mastermind(6, 10)).candidates) == 1_000_000
    assert len(Board(Mastermind(4, 6, repeats=False)).candidates) == 360


@given(setups())
def test_any_round_is_remembered_exactly(setup):
    rng, rules = Random(0), Library().rules(setup)
    round = Round.against(
        rules, *setup.draw(rules, rng), tries=setup.tries, adversary=setup.adversary
    )
    kind = MatchGame if setup.is_match else Duel
    played = kind(round, round, setup.is_match, setup.last_reply) if setup.opponent else round
    for _ in range(3):
        if not played.over:
            turn = (
                (played.rival if played.rival_to_play else played.player)
                if setup.opponent
                else played
            )
            played = played.play(rng.choice(turn.unsolved[0].candidates))
    place = Place("match", 1) if setup.is_match else None
    record = Record("", setup, round.secrets, NOON, place=place).advanced(played, NOON)
    record.check()
    assert Setup.from_dict(setup.to_dict()) == setup
    if setup.opponent:
        assert record.replay_duel(rules, rules).rival == played.rival
    else:
        assert (record.replay(rules), record.won) == (played, played.won)


@pytest.mark.parametrize("rival_opens", [False, True])
def test_a_duel_goes_in_turn_until_a_word_is_named(rival_opens):
    duel = Duel(Round.against(JOTTO, "hello"), Round.against(JOTTO, "crane"), rival_opens)
    duel = duel.play("world").play("stare")
    assert duel.rival.guesses == (("world",) if rival_opens else ("stare",))
    duel = duel.play("crane" if rival_opens else "hello")
    record = Record("", Setup("jotto", opponent="novice"), ("hello",), NOON).advanced(duel, NOON)
    assert (record.over, record.won, record.beaten, record.gave_up) == (
        True,
        not rival_opens,
        rival_opens,
        False,
    )
    record.check()
    with pytest.raises(GameError, match="in turn"):
        replace(record, rival=Rival("crane", not rival_opens, *record.rival[2:])).check()


def guesses_of(level, secret, seed=0):
    round, rng = Round.against(ANY_WORD, secret), Random(seed)
    while not round.over:
        round = round.play(opponent_move(round.boards[0], level, rng).guess)
    return round.guesses


@pytest.mark.parametrize("level", LEVELS)
def test_two_secrets_with_the_same_replies_get_the_same_guesses(level):
    one, other = guesses_of(level, "below"), guesses_of(level, "elbow")
    shared = min(len(one), len(other))
    assert one[:shared] == other[:shared]
    assert len(one) < len(other)  # the commoner anagram first


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finds_an_obscure_word_without_repeating_itself(level):
    guesses = guesses_of(level, "xylyl")
    assert len(set(guesses)) == len(guesses)
    assert len({opponent_move(Board(ANY_WORD), level, Random(seed)).guess for seed in range(4)}) > 1


def test_the_sleuth_changes_a_letter_or_two_and_says_what_it_knows():
    board = board_after(ANY_WORD, "crane", "after", "first")
    guess, remark = opponent_move(board, Opponent.SLEUTH, Random(0))
    assert max(ANY_WORD.score(guess, earlier)[0] for earlier in board.guesses) in (3, 4)
    assert ANY_WORD.lexicon.frequency[guess] >= 3.5
    assert remark.startswith("A and E are in. What if ")


def test_only_the_expert_hides_rarer_words():
    def commonness(level):
        setup, rng = Setup("jotto", opponent=level), Random(0)
        return sum(JOTTO.lexicon.frequency[setup.draw(JOTTO, rng)[0]] for _ in range(100)) / 100

    assert commonness("strong") > 4 > commonness("expert")
