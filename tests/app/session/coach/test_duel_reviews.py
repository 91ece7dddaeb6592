"""Reviews of duels and matches, which go by the chance of winning."""

from dataclasses import replace
from itertools import pairwise

import pytest

from app.session.coach.insights import analyse
from app.session.coach.review import Review
from app.session.coach.training import Trainer
from app.session.work import never
from app.text.race import race_lesson_text
from core import Game, Refusal, Setup
from core.coach.lesson_kinds import Lesson
from core.history.record import Place
from tests.histories import contested, someone

DUEL = Setup("jotto", opponent="expert")
MATCH = Setup("mastermind", opponent="strong", games=2)
FIRST_FIVE = "stare cloud learn table maple"
RIVALS_WIN = "bared blast slide voter peach friar brick"  # after FRIAR, only BRICK is left


def ending_with(last_guess, rivals_guesses=RIVALS_WIN, setup=DUEL):
    """Return a duel for RELAX, in which the player's sixth guess has to be right."""
    return contested(
        setup, "relax", f"{FIRST_FIVE} {last_guess}", "brick", rivals_guesses, opens=True
    )


def game_of_match(number, guesses, rivals_guesses):
    place = Place("match", number)
    return contested(
        MATCH,
        "RRGB",
        guesses,
        "YYOP",
        rivals_guesses,
        opens=True,
        place=place,
        id=f"match-{number}",
    )


def reviewed(record):
    review = Review(someone(), record)
    list(review.run(never))
    return review


# Guesses


def test_a_probe_that_gives_up_the_last_chance_is_faulted():
    review = reviewed(ending_with("plain"))
    judgement, text = review.explained_turns[-1]
    assert judgement.lesson is Lesson.RACE
    assert judgement.race.played_chance == 0
    assert judgement.best.candidate
    assert text.startswith("Your rival had one likely word left, so it was now or never. PLAIN")
    assert "went on guess 6: PLAIN couldn't be right" in review.summary


def test_a_needed_gamble_is_praised_and_costs_nothing():
    review = reviewed(ending_with("early"))
    judgement, text = review.explained_turns[-1]
    assert judgement.played.expected > judgement.coachs_guess.expected + 0.05
    assert judgement.cost == 0
    assert text.startswith("A needed gamble.")


def test_the_last_chance_counts_even_among_very_many_words():
    rivals_guesses = "creak slank paged cocoa truck brick"
    duel = contested(DUEL, "relax", "stare stark start cloud clout share", "brick", rivals_guesses)
    last_turn = reviewed(duel).turns[-1]
    assert last_turn.before > 60
    assert last_turn.best.candidate
    assert last_turn.judgement.lesson is Lesson.RACE


def test_a_rival_with_several_words_left_is_said_to_favour_the_players():
    review = reviewed(contested(DUEL, "spare", "stare cloud", "meals", "males meals"))
    assert review.explained_turns[-1].text.startswith("Your word was your rival's best guess, so")


def test_a_rivals_count_says_when_it_leaves_out_the_players_word():
    rivals_guesses = "crane moist model slide spike skier"
    duel = contested(DUEL, "relax", f"{FIRST_FIVE} plain", "bikes", rivals_guesses, opens=True)
    judgement = reviewed(duel).turns[-1].judgement
    # The rival is mentioned only where the race changes the best guess.
    close_race = judgement.race._replace(quickest_chance=0)
    text = race_lesson_text(replace(judgement, race=close_race))
    assert text.startswith("Your rival had two likely words left besides yours")


def test_a_guess_that_is_tried_in_a_row_goes_by_the_race():
    review = Review(someone(), ending_with("plain"))
    [tried] = review.attempt(5, "early")(never)
    assert review.about(tried).startswith("EARLY: good, cost 0.00, win chance 9.1%. A needed")


def test_the_ledger_of_a_duel_that_a_gamble_won_adds_up():
    review = reviewed(ending_with("relax", RIVALS_WIN.removesuffix(" brick")))
    assert review.ledger.score == pytest.approx(6)
    assert review.summary.startswith("Won on guess 6: RELAX was a needed gamble")


# The story


def test_the_chance_runs_unbroken_to_the_result():
    review = reviewed(ending_with("plain"))
    swings = review.race_story.swings
    assert all(earlier.after == later.before for earlier, later in pairwise(swings))
    assert swings[-1].after == 0
    assert review.is_lost
    assert review.summary.startswith("Lost, above all on guess 4")
    assert review.deciding_row == 3


def test_a_rivals_lucky_find_is_where_the_duel_was_lost():
    review = reviewed(contested(DUEL, "relax", "stare", "brick", "brick"))
    assert review.summary.startswith("Lost on your rival's guess 1: BRICK had less than a 0.1%")


def test_a_plural_that_the_rival_finds_is_given_no_odds():
    review = reviewed(contested(DUEL, "relax", "stare", "meals", "meals"))
    assert "MEALS was right, though it wasn't among the likely words." in review.summary


def test_a_rival_who_passes_over_their_only_word_is_where_the_duel_was_won():
    guesses = "about chair plumb sting think thing night"
    rivals_guesses = "crane moist model plumb lumpy bumpy dumpy"
    review = reviewed(contested(DUEL, "night", guesses, "jumpy", rivals_guesses, opens=True))
    assert review.summary.startswith("Won on your rival's guess 7")
    assert "DUMPY was played when only JUMPY was likely." in review.summary


def test_a_last_reply_that_is_right_draws():
    with_last_reply = DUEL.changed(last_reply=True)
    review = reviewed(contested(with_last_reply, "relax", "stare relax", "brick", "bared brick"))
    assert review.race_story.last_chance == 0.5
    assert review.summary.startswith("Drawn")
    assert not review.is_lost


def test_a_duel_that_was_resigned_says_how_it_stood():
    given_up = contested(DUEL, "relax", "stare", "brick", "bared")
    assert reviewed(given_up).summary.startswith("You gave up, with your chance at")
    conceded = reviewed(replace(given_up, rival_resigned=True))
    assert conceded.summary.startswith("Your rival gave up, with your chance at")
    assert not conceded.is_lost


def test_a_duel_may_be_lost_before_the_players_first_guess():
    review = reviewed(contested(DUEL, "relax", "", "brick", "brick", opens=True))
    assert review.summary.startswith("Lost on your rival's guess 1")
    assert review.rivals_guesses_before(0) == ["Expert played BRICK, and was right."]


def test_a_game_of_a_match_is_judged_by_the_whole_match():
    first_game = game_of_match(1, "RROO RRGB", "RROO GGBB YYPP PYYO YYOP")
    someone().save(first_game)
    assert reviewed(first_game).summary.startswith("Your chance of winning the match rose")

    second_game = game_of_match(2, "RROO GGBB RRBG RRGB", "RROO YYPP YYOP")
    review = reviewed(second_game)
    assert not second_game.won
    assert review.race_story.last_chance == 1
    assert not review.is_lost


def test_giving_up_a_code_can_lose_a_match():
    someone().save(game_of_match(1, "RROO RRGB", "RROO YYOP"))
    review = reviewed(game_of_match(2, "RROO", "RROO GGBB YYPP PYYO YYPO YYOP"))
    assert review.summary == "The match was lost when you gave up."

    other_side = review.of_other_side()
    list(other_side.run(never))
    assert other_side.summary.startswith("The match was won when your rival gave up.")


# The player's own secret


@pytest.mark.parametrize(
    ("secret", "verdict", "reason"),
    [
        ("meals", "MEALS was a hard secret", "It hides among 89 familiar words"),
        ("fuzzy", "FUZZY was an easy secret", "Its repeated Z may fool people"),
        ("least", "LEAST was a fair secret", "makes up for its four anagrams"),
        ("xylyl", "XYLYL was", "only one familiar word comes close"),
    ],
)
def test_a_word_is_rated_with_a_reason(secret, verdict, reason):
    review = Review(someone(), contested(DUEL, "relax", "", secret, ""))
    list(review.explain_contest(never))
    assert review.about_own_secret.startswith(verdict)
    assert reason in review.about_own_secret


def test_a_code_of_one_colour_is_easy():
    game = contested(MATCH, "RRGB", "RRGB", "YYYY", "YYYY", opens=True, place=Place("match", 1))
    assert reviewed(game).about_own_secret.startswith("YYYY was an easy secret")


# What is stored


def test_a_stored_verdict_has_the_race_and_is_never_replayed_without_it():
    person = someone()
    duel = person.save(ending_with("plain"))
    list(analyse(person, never))
    *earlier, last = person.history.get(duel.id).verdicts
    assert last.lesson == "race"
    assert last.guesses_lost > 0.5

    harmless = [replace(verdict, guesses_lost=0) for verdict in earlier]
    person.save_review(replace(duel, verdicts=(*harmless, last)))
    with pytest.raises(Refusal, match="no mistakes"):
        list(Trainer(person, Game.JOTTO, "mistakes").deal(never))


def test_the_review_of_a_friend_at_the_keyboard_is_not_stored_as_the_players():
    person = someone()
    friends = Setup("jotto", opponent="friend", last_reply=True)
    duel = person.save(contested(friends, "brick", "stare brick", "brick", "stare brick"))
    review = Review(person, duel).of_other_side()
    list(review.run(never))
    assert review.side_names.own == "Player 2"
    assert person.history.get(duel.id).verdicts is None
