"""Several boards, the adversary, house rules and duels."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given

from app.words.library import Library
from assets import load_lexicon
from core import (
    BadSetup,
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
    Round,
    Setup,
    Wordle,
)
from core.solver import opponent_move
from tests.core.examples import JOTTO, WORDLE, board_after, setups
from tests.histories import NOON

LEVELS = [level for level in Opponent if level is not Opponent.FRIEND]
ANY_WORD = Jotto(load_lexicon("all"))
# The sample has common words and obscure ones, in the dictionary's own proportions.
SAMPLED_WORDS = {*ANY_WORD.words.secrets[::10], "below", "elbow", "xylyl"}
ANY_SAMPLED_WORD = Jotto(ANY_WORD.words.only(SAMPLED_WORDS.__contains__))


def test_a_guess_goes_to_every_unsolved_board():
    round = Round.against(WORDLE, "crane", "story", tries=3).play("crane").play("slate")
    solved, unsolved = round.boards
    assert solved.guesses == ("crane",)
    assert unsolved.guesses == ("crane", "slate")
    assert not round.over
    assert round.play("story").won
    assert not round.play("moist").won


def test_each_board_adds_a_try():
    assert Setup("wordle", boards=2).tries == 7
    assert Setup("wordle", boards=4).tries == 9


@pytest.mark.parametrize(("rules", "guess"), [(WORDLE, "crane"), (Mastermind(), "RROO")])
def test_the_adversary_keeps_the_most_candidates(rules, guess):
    secrets = list(rules.lexicon.secrets)
    round = Round.against(rules, guess, adversary=True).play(guess)
    from_another_secret = Round.against(rules, secrets[-1], adversary=True).play(guess)
    assert round == from_another_secret
    largest_group = max(rules.groups(guess, secrets).values(), key=len)
    assert len(round.boards[0].candidates) == len(largest_group)


def test_the_adversary_concedes_only_when_it_must():
    rules = Wordle(Lexicon.of(["fight", "light"]))
    round = Round.against(rules, "fight", adversary=True).play("fight")
    assert not round.over
    assert round.play("light").won


def test_the_house_rule_against_repeats():
    rules = Jotto(JOTTO.words, repeats=False)
    with pytest.raises(Repeat, match="L can't be repeated"):
        rules.accept("hello")
    assert "hello" not in Board(rules).candidates


def test_the_house_rule_that_an_anagram_wins():
    rules = Jotto(JOTTO.words, anagram_wins=True)
    assert Round.against(rules, "steal").play("least").won


def round_in_turn(played):
    """Return the round that takes the next guess: a round itself, or one side of a duel."""
    if isinstance(played, Round):
        return played
    return played.rival if played.rival_to_play else played.player


def test_mastermind_sizes():
    assert Setup("mastermind", pegs=5, colors=8).tries == 12
    assert len(Board(Mastermind(6, 10)).candidates) == 1_000_000
    assert len(Board(Mastermind(4, 6, repeats=False)).candidates) == 360


@given(setups())
def test_any_round_is_remembered_exactly(setup):
    rng = Random(0)
    rules = Library().rules(setup)
    secrets = setup.draw(rules, rng)
    played = Round.against(rules, *secrets, tries=setup.tries, adversary=setup.adversary)
    if setup.opponent:
        played = setup.pair(played, played, rival_opens=setup.is_match)
    for _ in range(3):
        if not played.over:
            board = round_in_turn(played).unsolved[0]
            played = played.play(rng.choice(board.candidates))

    place = Place("match", 1) if setup.is_match else None
    record = Record("", setup, secrets, NOON, place=place).advanced(played, NOON)
    record.check()
    assert Setup.from_dict(setup.to_dict()) == setup
    if setup.opponent:
        assert record.replay_duel(rules, rules).rival == played.rival
    else:
        assert record.replay(rules) == played
        assert record.won == played.won


@pytest.mark.parametrize("rival_opens", [False, True])
def test_a_duel_goes_in_turn_until_a_word_is_named(rival_opens):
    duel = Duel(Round.against(JOTTO, "hello"), Round.against(JOTTO, "crane"), rival_opens)
    duel = duel.play("world").play("stare")
    rivals_guess = "world" if rival_opens else "stare"
    assert duel.rival.guesses == (rivals_guess,)

    openers_target = "crane" if rival_opens else "hello"
    duel = duel.play(openers_target)
    record = Record("", Setup("jotto", opponent="novice"), ("hello",), NOON).advanced(duel, NOON)
    assert record.over
    assert record.won is not rival_opens
    assert record.beaten is rival_opens
    assert not record.gave_up
    record.check()

    out_of_turn = replace(record, rival=record.rival._replace(opens=not rival_opens))
    with pytest.raises(GameError, match="in turn"):
        out_of_turn.check()


def guesses_of(level, secret):
    """Return the guesses by which one of the computer's levels finds a secret."""
    rng = Random(0)
    round = Round.against(ANY_SAMPLED_WORD, secret)
    while not round.over:
        round = round.play(opponent_move(round.boards[0], level, rng).guess)
    return round.guesses


@pytest.mark.parametrize("level", LEVELS)
def test_two_secrets_with_the_same_replies_get_the_same_guesses(level):
    shorter, longer = sorted([guesses_of(level, "below"), guesses_of(level, "elbow")], key=len)
    assert len(shorter) < len(longer)
    assert longer[: len(shorter)] == shorter


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finds_an_obscure_word_without_repeating_itself(level):
    guesses = guesses_of(level, "xylyl")
    assert len(set(guesses)) == len(guesses)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_varies_its_opener(level):
    board = Board(ANY_SAMPLED_WORD)
    openers = {opponent_move(board, level, Random(seed)).guess for seed in range(4)}
    assert len(openers) > 1


def test_the_sleuth_changes_a_letter_or_two_and_says_what_it_knows():
    board = board_after(ANY_WORD, "crane", "after", "first")
    guess, remark = opponent_move(board, Opponent.SLEUTH, Random(0))
    assert max(ANY_WORD.score(guess, earlier)[0] for earlier in board.guesses) in (3, 4)
    assert ANY_WORD.lexicon.frequency[guess] >= 3.5
    assert remark.startswith("A and E are in. What if ")


def test_an_opponent_hides_commoner_words_than_a_solo_round_has():
    def commonness(level):
        setup = Setup("jotto", opponent=level)
        rng = Random(0)
        secrets = [setup.draw(JOTTO, rng)[0] for _ in range(100)]
        return fmean(JOTTO.lexicon.frequency[secret] for secret in secrets)

    assert commonness("strong") > 4
    assert commonness(None) < 4


def test_a_friend_is_no_level_of_the_computers():
    with pytest.raises(BadSetup, match="one of the computer's levels"):
        opponent_move(Board(ANY_WORD), Opponent.FRIEND, Random(0))
