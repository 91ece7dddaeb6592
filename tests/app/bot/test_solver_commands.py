"""`/solve`, `/challenge` to the bot, and `/review`."""

import pytest

from app.session.play.moves import Guess
from tests.app.bot.world import SMALL_MASTERMIND

pytestmark = pytest.mark.usefixtures("short_lists")


async def test_solve_with_buttons(world, ann):
    card = await ann.slash("solve", **SMALL_MASTERMIND)
    assert card.viewer == ann.id
    draft = await ann.draft_in_form(card, "Enter feedback")
    assert f"Play **{draft}**" in card.text

    refusal = await ann.press(card, "Enter feedback", "rro", "9")
    assert "isn't Mastermind" in refusal.text
    await ann.press(card, "Enter feedback", "rro", "0,0")
    assert "YYY must be the code" in card.text

    await world.restart()
    await ann.press(card, "Enter feedback", "yyy", "3,0")
    assert "Solved in 2 guesses" in card.text
    await ann.press(card, "Undo")
    assert "YYY must be the code" in card.text
    await ann.press(card, "Start over")
    assert card.labels == ["Enter feedback"]


async def test_solve_takes_all_of_the_clues_or_none(ann):
    card = await ann.slash("solve", clues="crane=bbbby moist=bbbbg")
    assert "⬛⬛⬛⬛🟨 `CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in card.text

    refusal = await ann.slash("solve", clues="slate=bbbbb crane=x")
    assert "None of it was taken" in refusal.text
    reopened = await ann.slash("solve")
    assert reopened.text == card.text


async def test_solve_names_what_a_lost_game_could_have_been(ann):
    six_misses = " ".join(["crane=ggggb"] * 6)
    card = await ann.slash("solve", clues=six_misses)
    assert "Out of tries.** It could have been CRANK" in card.text


async def test_each_language_has_its_own_game_to_solve(ann):
    english = await ann.slash("solve", clues="crane=bbbby")
    french = await ann.slash("solve", language="fr", clues="ecole=ggggb")
    assert "Solving Wordle, French\n🟩🟩🟩🟩⬛ `ÉCOLE`" in french.text
    await ann.press(english, "Enter feedback", "moist", "bbbbg")
    assert "`CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in english.text


async def test_challenges_and_reviews_may_be_in_another_language(ann, bob):
    bots_game = await ann.slash("challenge", word="größe", language="de")
    assert "🟩🟩🟩🟩🟩 `GRÖßE`" in bots_game.text

    post = await ann.post_challenge("größe", language="de")
    board = await bob.take_challenge(post)
    await bob.guess(board, "GRÖßE")
    assert "You won in 1 guess" in board.text

    review = await bob.slash("review", guesses="arbol", language="es")
    assert "`ÁRBOL`" in review.text


async def test_the_bot_takes_a_challenge_in_private(ann):
    card = await ann.slash("challenge", word="yoy", **SMALL_MASTERMIND)
    assert "🟡🟠🟡 `YOY` `●●●`" in card.text
    assert card.viewer == ann.id


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"word": "ROYG"}, "plays Mastermind"),
        ({"word": "roygb", "pegs": 5}, "plays Mastermind, 5 pegs"),
        ({"word": "1634", "digits": True}, "`1634` 🐂 4 🐄 0"),
        ({"word": "ROYG", "who": "channel"}, "is posted"),
        ({"word": "gory", "length": 4}, "plays Wordle, 4 letters"),
        ({"word": "ROYG", "game": "wordle"}, "Not enough letters"),
        ({"word": "zzzzz"}, "isn't in the word list"),
        ({"word": "ROY", "colors": 4}, "Not enough pegs"),
    ],
)
async def test_a_challenge_tells_its_game_from_its_secret(ann, options, expected):
    answer = await ann.slash("challenge", **options)
    assert expected in answer.text


async def test_review_is_of_the_last_finished_round(world, ann):
    refusal = await ann.slash("review")
    assert "haven't finished a round" in refusal.text

    board = await world.win(ann, **SMALL_MASTERMIND)
    await ann.slash("play", daily=True)
    by_button = await ann.press(board, "Review")
    assert by_button.viewer == ann.id
    assert "for decisions" in by_button.text
    by_command = await ann.slash("review")
    assert by_command.text == by_button.text

    refusal = await ann.slash("review", game="wordle")
    assert "a round of Wordle" in refusal.text


async def test_review_takes_the_guesses_of_a_game_played_elsewhere(ann):
    review = await ann.slash("review", game="mastermind", guesses="rroo rroo", secret="bbbb")
    assert "already guess 1" in review.text


@pytest.mark.usefixtures("short_lists")
async def test_a_wordles_review_says_how_people_do(ann):
    review = await ann.slash("review", guesses="slate crane")
    assert "People take about" in review.text


async def test_a_long_review_takes_several_private_messages(world, ann):
    board = await ann.slash("play", **SMALL_MASTERMIND, tries=30)
    miss = "OOO" if world.secret_of(ann) == "RRR" else "RRR"
    member = world.member(ann)
    for _ in range(30):
        member.submit(member.current_seat(), Guess(miss))

    await ann.slash("review")
    parts = [message for message in world.discord.messages if message is not board]
    whole_review = "".join(part.text for part in parts)
    assert len(parts) > 1
    assert {part.viewer for part in parts} == {ann.id}
    assert whole_review.count(f"`{miss}`") == 30
