"""`/play`, `/guess` and the board's buttons."""

from datetime import timedelta

import pytest

from app.bot import sent_board
from app.session.play.dealer import Dealer
from app.session.player import Player
from app.storage.database import IN_MEMORY
from app.storage.history import History
from core import Game, Series

PLAYING, FINISHED = ["Guess", "Hint", "Give up"], ["Post result", "Review", "Play again"]
DAILY = "exult"


async def test_a_daily_from_the_first_guess_to_the_post(world, ann):
    board = await ann.slash("play", daily=True)
    assert (board.viewer, list(board.buttons)) == (ann.id, PLAYING)
    assert "Daily #426" in board.text

    assert await ann.press(board, "Guess", " Crane ") is board
    assert "⬛⬛⬛⬛🟨 `CRANE`" in board.text
    assert "Ruled out: **A C N R**" in board.text
    assert "137" not in board.text  # the count of candidates is help

    await ann.press(board, "Guess", DAILY)
    assert "You won in 2 guesses!" in board.text
    assert "Daily streak **1**" in board.text
    assert list(board.buttons) == FINISHED
    assert world.discord.messages == [board]

    await ann.press(board, "Post result")
    post = world.discord.messages[-1]
    assert (post.viewer, post.channel) == (None, ann.channel)
    assert post.text.endswith("426 2/6\n\n⬛⬛⬛⬛🟨\n🟩🟩🟩🟩🟩")
    assert not {"crane", DAILY} & set(post.text.lower().split())
    assert "Post result" not in board.buttons
    assert "already played" in (await ann.slash("play", daily=True)).text


@pytest.mark.parametrize(
    "series", [*map(Series, Game), Series(Game.WORDLE, 8), Series(Game.JOTTO, language="fr")]
)
async def test_the_daily_is_the_terminals(world, ann, series):
    await ann.slash("play", daily=True, **series._asdict())
    dealer = Dealer(Player(History(IN_MEMORY), clock=lambda: world.now))
    at_a_terminal = dealer.daily_of(series)._sitting.record(0)
    record = world.record(ann)
    assert (record.id, record.secrets) == (at_a_terminal.id, at_a_terminal.secrets)


async def test_guess_answers_with_the_whole_board_and_removes_the_old_one(world, ann):
    await ann.slash("play", daily=True)
    await ann.slash("guess", word="crane")
    board = await ann.slash("guess", word="moist")
    assert "`CRANE`\n⬛⬛⬛⬛🟩 `MOIST`" in board.text
    assert (list(board.buttons), board.viewer) == (PLAYING, ann.id)
    assert world.discord.messages == [board]

    board = await ann.slash("guess", word="crxne")
    assert ("`MOIST`" in board.text, "isn't in the word list" in board.text) == (True, True)
    board = await ann.slash("guess", word=DAILY)
    assert (list(board.buttons), world.discord.messages) == (FINISHED, [board])


@pytest.mark.parametrize("why", ["gone", "expired"])
async def test_guess_doesnt_need_the_old_board(world, ann, monkeypatch, why):
    if why == "expired":
        monkeypatch.setattr(sent_board, "_DELETABLE_FOR", timedelta(days=-1))
    old = await ann.slash("play", daily=True)
    if why == "gone":
        world.discord.messages.remove(old)
    new = await ann.slash("guess", word="crane")
    assert (list(new.buttons), "`CRANE`" in new.text) == (PLAYING, True)


async def test_guess_goes_to_an_open_daily_when_a_later_round_is_over(world, ann):
    await ann.slash("play", daily=True, language="de")
    finished = await world.win(ann, game="mastermind")
    board = await ann.slash("guess", word="größe")
    assert ("Daily #426" in board.text, "`GRÖßE`" in board.text) == (True, True)
    assert finished in world.discord.messages

    await world.win(ann, game="mastermind")
    world.now += timedelta(days=1)
    assert "no round under way" in (await ann.slash("guess", word="größe")).text


async def test_a_refused_guess_costs_nothing_and_stays_editable(world, ann):
    assert "start one with /play" in (await ann.slash("guess", word="crane")).text
    board = await ann.slash("play", daily=True, mode="hard")
    await ann.press(board, "Guess", "crane")
    for guess, why in {"moist": "it needs one E", "crxne": "isn't in the word list"}.items():
        await ann.press(board, "Guess", guess)
        assert why in board.text
    form = (await ann.open(board, "Guess")).modal
    assert form["components"][0]["component"]["value"] == "crxne"
    assert world.record(ann).guesses == ("crane",)


async def test_hints_climb_and_count_as_help(world, ann):
    board = await ann.slash("play", daily=True)
    for guess in ("crane", "fetus"):
        await ann.press(board, "Guess", guess)
    for step in ("T must be fifth", "of the 3 words left", "could be the word"):
        await ann.press(board, "Hint")
        assert step in board.text
    assert "Possible words: 3." in board.text
    assert world.record(ann).help == ("fact", "nudge", "guesses")
    await ann.press(board, "Guess", DAILY)
    await ann.press(board, "Post result")
    assert "(with help)" in world.discord.messages[-1].text


async def test_giving_up_asks_first(world, ann):
    board = await ann.slash("play", daily=True)
    await ann.press(board, "Give up")
    await ann.press(board, "Keep playing")
    assert list(board.buttons) == PLAYING
    await ann.press(board, "Give up")
    await ann.press(board, "Yes, give up")
    assert "The word was **EXULT**" in board.text
    assert world.record(ann).gave_up
    again = await ann.press(board, "Play again")
    assert (again is board, again.viewer, list(again.buttons)) == (False, ann.id, PLAYING)


async def test_a_stale_board_cant_reopen_its_round(world, ann):
    stale = await ann.slash("play", daily=True)
    await world.win(ann, daily=True)
    assert "This round is over" in (await ann.press(stale, "Hint")).text
    await ann.press(stale, "Guess", "crane")
    assert (list(stale.buttons), world.record(ann).guesses) == (FINISHED, (DAILY,))


async def test_mastermind_to_a_loss(world, ann):
    board = await ann.slash("play", game="mastermind", pegs=3, colors=4, repeats=False, tries=1)
    assert "Type 3 of 🔴R 🟠O 🟡Y 🟢G\n" in board.text
    [code] = world.record(ann).secrets
    await ann.press(board, "Guess", code[::-1].lower())
    assert f"`{code[::-1]}` `●○○`" in board.text
    assert f"out of tries**\nThe code was **{code}**" in board.text


async def test_another_language_has_its_own_letters_and_shows_its_accents(ann):
    board = await ann.slash("play", daily=True, language="es")
    assert ("Spanish" in board.text, "For Ñ, type N" in board.text) == (True, True)
    await ann.press(board, "Guess", "arbol")
    assert "`ÁRBOL`" in board.text
    assert "M N Ñ P" in board.text.partition("Untried:")[2]
    board = await ann.slash("guess", word="NIÑOS")
    assert "Ñ" in board.text.partition("Ruled out:")[2].splitlines()[0]


async def test_a_duel_with_the_computer(world, ann):
    options = {"game": "jotto", "opponent": "novice", "length": 4}
    assert "isn't in the word list" in (await ann.slash("play", **options, secret="zzzz")).text
    board = await ann.slash("play", **options, secret="zyme")
    await ann.press(board, "Guess", "zyme")
    [reply] = world.record(ann).rival.guesses
    assert f"`{reply.upper()}`" in board.text
    assert "Your word: `ZYME`" in board.text
    await ann.press(board, "Guess", world.record(ann).secrets[0])
    assert "You won in 2 guesses!" in board.text
    await ann.press(board, "Play again")
    assert len(world.record(ann).rival.guesses) == 1  # who opens alternates


async def test_options_that_make_no_game(world, ann):
    for why, options in {
        "Wordle has no choice of pegs": {"pegs": 5},
        "Length must be one of 4, 5, 6, not 9": {"game": "jotto", "length": 9},
        "same for everybody": {"daily": True, "tries": 3},
        "matches are for the terminal": {"game": "mastermind", "opponent": "casual"},
        "Mastermind has no words": {"game": "mastermind", "language": "de"},
        "one, four and eight boards": {"daily": True, "boards": 2},
        "choose an opponent": {"secret": "crane"},
    }.items():
        refusal = await ann.slash("play", **options)
        assert (why in refusal.text, refusal.viewer) == (True, ann.id)


async def test_no_option_takes_a_file_or_a_friend_at_the_keyboard(world):
    options = [o for command in world.discord.commands.values() for o in command["options"]]
    free_text = {o["name"] for o in options if o["type"] not in (4, 5) and "choices" not in o}
    assert free_text == {"word", "secret", "clues", "guesses"}
    assert "friend" not in {choice["value"] for o in options for choice in o.get("choices", ())}


async def test_nobody_can_press_anothers_button(world, ann, bob):
    board = await ann.slash("play", daily=True)
    await bob.slash("play", daily=True)
    before = board.text
    for label in PLAYING:
        refusal = await bob.press(board, label)
        assert ("somebody else's" in refusal.text, refusal.viewer) == (True, bob.id)
    await bob.slash("guess", word="crane")
    assert (board.text, world.record(ann).guesses, world.record(ann).help) == (before, (), ())

    board.buttons["Old"] = "from an earlier release"
    assert "no longer works" in (await ann.press(board, "Old")).text


async def test_rounds_and_buttons_survive_a_restart_and_a_dropped_connection(world, ann):
    board = await ann.slash("play", daily=True)
    await ann.slash("play", game="mastermind")
    await world.restart()
    assert "`RROO`" in (await ann.slash("guess", word="rroo")).text
    await ann.press(board, "Guess", "crane")

    await world.discord.drop_connection()
    await world.discord.connected.wait()
    world.discord.throttled = 1
    board = await ann.slash("guess", word="moist")
    assert (world.discord.resumes, "`CRANE`" in board.text, "`MOIST`" in board.text) == (1, 1, 1)
    assert "Picking up where you left off" in (await ann.slash("play")).text
