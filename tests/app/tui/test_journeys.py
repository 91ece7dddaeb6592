"""Whole rounds of each game, from the keyboard."""

import pytest

from core import Setup
from tests.app.driver import playing

ROUNDS = [
    ("wordle", "crane", "slate", 6),
    ("mastermind", "ROYG", "bbpp", 8),
    ("jotto", "hello", "world", 20),
]
SIZES = [(80, 24), (120, 40)]


def spaced(word):
    return " ".join(word.upper())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("game", "secret", "wrong", "tries"), ROUNDS)
async def test_win_then_lose(game, secret, wrong, tries, size):
    async with playing(game, secret, size=size) as player:
        await player.type(f"{wrong}⏎{secret}⏎")
        for shown in ("You won in 2 guesses!", "1 played, 100% won", spaced(wrong), "Play again"):
            assert shown in player.text

        await player.type("⏎")
        assert f"guess 1 of {tries}" in player.text
        secret = player.record.secrets[0]
        await player.type(f"{wrong}⏎" + f"{wrong}⏎⏎" * (tries - 1))
        for shown in ("You lost", spaced(secret), "2 played, 50% won", "lost ▇"):
            assert shown in player.text
        assert player.text.count(spaced(wrong)) == tries


async def test_the_menu_opens_each_game_and_keeps_its_round():
    async with playing() as player:
        await player.type("⏎slate⏎⎋→⏎1234⏎⎋j⇥world⏎⎋")
        assert player.text.count("round in progress") == 3
        for key, guess in zip("123", ("slate", "ROYG", "world"), strict=True):
            await player.type(key)
            assert player.record.guesses == (guess,)
            await player.type("⎋")
        assert player.app.player.session == []


async def test_a_definition_ends_the_round():
    async with playing("wordle", "crane") as player:
        await player.type("crane⏎")
        assert "noun: a tall machine" in player.text


async def test_a_refusal_says_why_and_costs_nothing():
    async with playing("wordle", "cynic", mode="hard") as player:
        for keys, reason in (
            ("cec⏎", "Not enough letters"),
            ("xx⏎", "CECXX isn't in the word list"),
            ("⌫⌫um⏎candy⏎", "Hard mode: it needs two Cs"),
        ):
            await player.type(keys)
            assert reason in player.text
        assert "guess 2 of 6" in player.text
        assert spaced("candy") in player.text


async def test_giving_up_asks_first_and_is_a_loss():
    async with playing("wordle", "crane") as player:
        await player.type("!⎋")
        assert not player.record.over
        await player.type("!y")
        for shown in ("You gave up", spaced("crane"), "1 played, 0% won"):
            assert shown in player.text


async def test_the_setup_form_starts_a_variant_and_remembers_it():
    async with playing() as player:
        await player.type("/")
        await player.choose(mode="hard", difficulty="hard", tries=9)
        await player.type("⏎")
        chosen = Setup("wordle", mode="hard", difficulty="hard", tries=9)
        assert player.record.setup == chosen
        assert "hard mode, hard words, 9 tries" in player.text
    async with playing() as player:
        await player.type("⏎")
        assert player.record.setup == chosen


@pytest.mark.parametrize(("game", "secret"), [(game, secret) for game, secret, *_ in ROUNDS])
async def test_a_friend_types_the_secret_masked(game, secret):
    async with playing(game) as player:
        await player.type("/")
        await player.choose(secret="friend")
        await player.type(f"⏎{secret}")
        assert spaced("●" * len(secret)) in player.text
        assert spaced(secret) not in player.text
        await player.type(f"⏎{secret}⏎")
        assert "You won in 1 guess!" in player.text


async def test_a_friends_secret_may_be_any_word_and_a_refusal_hides_it():
    async with playing("wordle") as player:
        await player.type("/→→⏎buisx⏎")
        assert "isn't in the list" in player.text
        assert "BUIS" not in player.text
        await player.type("⌫t⏎milky⏎")
        assert "buist" in player.app.screen.view.round.boards[0].candidates
        await player.type("buist⏎⏎")
        assert player.record.setup == Setup("wordle")


async def test_the_candidates_are_counted_and_listed_until_the_round_ends():
    async with playing("wordle", "crane") as player:
        await player.type("moist⏎blank⏎")
        assert "M O I S T 470" in player.text
        assert "GRAND" not in player.text
        await player.type("⇥")
        assert "GRAND CRANE FRANC" in player.text
        await player.type("crane⏎")
        assert player.record.help == ("list",)
        await player.type("⏎")
        await player.type("moist⏎")
        assert (player.record.help, "words left" in player.text) == ((), False)


async def test_the_scrabble_list_starts_open_and_scrolls_to_its_end():
    async with playing("wordle", "buist", words="scrabble") as player:
        assert "12,478 words left" in player.text
        await player.pilot.press("end")
        await player.settle()
        assert "ZYMIC" in player.text
        assert "too offensive to list" in player.text
        await player.type("milky⏎pound⏎rates⏎")
        assert "3 words left" in player.text
        assert "BUSTI" in player.text


async def test_the_keyboard_shows_what_is_known_and_takes_clicks():
    async with playing("wordle", "shake") as player:
        for key in (" S ", " H ", " O ", " W ", " Z ", " ⌫ ", " S ", " ↵ "):
            await player.click(key)
        assert player.record.guesses == ("shows",)
        inks = player.app.inks
        assert player.styles_of("S")[-1].bgcolor == inks["exact"].bgcolor
        assert player.styles_of("W")[-1].bgcolor == inks["gone"].bgcolor
        assert player.app.focused is None


async def test_mastermind_takes_letters_digits_and_clicks():
    async with playing("mastermind", "BPRR") as player:
        await player.type("r1x")
        assert "'X' isn't a colour" in player.text
        await player.type("R")
        await player.click(" B ")
        await player.click("Enter")
        assert "R R R B ● ○ ○ ·" in player.text


async def test_jotto_marks_recolour_past_guesses():
    async with playing("jotto", "hello") as player:
        await player.type("world⏎sk wll ill⏎")
        await player.click(" D ", button=3)
        assert player.record.guesses == ("world", "skill")
        assert player.record.notes == ("l", "wd")
        inks = player.app.inks
        assert {style.bgcolor for style in player.styles_of("L")} == {inks["exact"].bgcolor}
        assert {style.color for style in player.styles_of("W")} == {
            inks["out"].color,
            inks["gone"].color,
        }


async def test_help_has_each_games_rules_and_keys():
    async with playing("jotto") as player:
        await player.type("?")
        assert "An anagram scores 5" in player.text
        assert "mark letters out or in" in player.text
        await player.type("←")
        assert "Break a code of four pegs" in player.text


async def test_the_command_palette_needs_no_control_key():
    async with playing("wordle") as player:
        await player.type(":")
        await player.pilot.press(*"sett")
        await player.pilot.pause(0.5)
        await player.pilot.press("enter")
        await player.settle()
        assert "Animations" in player.text
