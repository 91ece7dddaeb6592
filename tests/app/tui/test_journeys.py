"""Whole rounds of each game, from the keyboard."""

import pytest

from core import Setup
from tests.app.driver import playing, spaced
from tests.app.tui import keys

RIGHT_BUTTON = 3


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(
    ("game", "secret", "wrong_guess", "tries"),
    [
        ("wordle", "crane", "slate", 6),
        ("mastermind", "ROYG", "bbpp", 8),
        ("jotto", "hello", "world", 20),
    ],
)
async def test_a_round_is_won_and_the_next_is_lost(game, secret, wrong_guess, tries, size):
    async with playing(game, secret, size=size) as player:
        await player.enter(wrong_guess, secret)
        assert "You won in 2 guesses!" in player.text
        assert "1 played, 100% won" in player.text
        assert spaced(wrong_guess) in player.text
        assert "Play again" in player.text

        await player.press(keys.PLAY_AGAIN)
        assert f"guess 1 of {tries}" in player.text
        next_secret = player.record.secrets[0]

        async with player.in_one_burst():
            await player.enter(wrong_guess)
            for _ in range(tries - 1):
                await player.enter(wrong_guess)
                await player.press("enter")  # to insist on a repeated guess
        assert "You lost" in player.text
        assert spaced(next_secret) in player.text
        assert "2 played, 50% won" in player.text
        assert "lost ▇" in player.text
        assert player.text.count(spaced(wrong_guess)) == tries


async def test_the_menu_opens_each_game_and_keeps_its_round():
    async with playing() as player:
        async with player.in_one_burst():
            await player.press("enter")  # Wordle is selected at first
            await player.enter("slate")
            await player.press(keys.BACK, "right", "enter")
            await player.enter("1234")
            await player.press(keys.BACK, "j", keys.DRAW_SECRET)
            await player.enter("world")
            await player.press(keys.BACK)
        assert player.text.count("round in progress") == 3

        await player.press(keys.WORDLE)
        assert player.record.guesses == ("slate",)
        await player.press(keys.BACK, keys.MASTERMIND)
        assert player.record.guesses == ("ROYG",)
        await player.press(keys.BACK, keys.JOTTO)
        assert player.record.guesses == ("world",)
        await player.press(keys.BACK)
        assert player.app.player.session == []


async def test_a_round_ends_with_the_secrets_definition():
    async with playing("wordle", "crane") as player:
        await player.enter("crane")
        assert "noun: a tall machine" in player.text


async def test_a_refusal_says_why_and_costs_nothing():
    async with playing("wordle", "cynic", mode="hard") as player:
        await player.enter("cec")
        assert "Not enough letters" in player.text

        await player.enter("xx")
        assert "CECXX isn't in the word list" in player.text

        await player.erase(2)
        await player.enter("um", "candy")
        assert "Hard mode: the word needs two Cs" in player.text
        assert "guess 2 of 6" in player.text
        assert "C A N D Y" in player.text


async def test_giving_up_asks_first_and_is_a_loss():
    async with playing("wordle", "crane") as player:
        await player.press(keys.GIVE_UP, keys.BACK)
        assert not player.record.over

        await player.give_up()
        assert "You gave up" in player.text
        assert "C R A N E" in player.text
        assert "1 played, 0% won" in player.text


async def test_the_setup_form_starts_a_variant_and_remembers_it():
    chosen = Setup("wordle", mode="hard", difficulty="hard", tries=9)
    async with playing() as player:
        await player.start_round(mode="hard", difficulty="hard", tries=9)
        assert player.record.setup == chosen
        assert "hard mode, hard words, 9 tries" in player.text

    async with playing() as player:
        await player.press("enter")
        assert player.record.setup == chosen


@pytest.mark.parametrize(
    ("game", "secret"), [("wordle", "crane"), ("mastermind", "ROYG"), ("jotto", "hello")]
)
async def test_a_friend_types_the_secret_masked(game, secret):
    async with playing(game) as player:
        async with player.in_one_burst():
            await player.start_round(secret="friend")
            await player.type(secret)
        assert spaced("●" * len(secret)) in player.text
        assert spaced(secret) not in player.text

        await player.press("enter")
        await player.enter(secret)
        assert "You won in 1 guess!" in player.text


async def test_a_friends_secret_may_be_any_word_and_a_refusal_hides_it():
    async with playing("wordle") as player:
        await player.start_round(secret="friend")
        await player.enter("buisx")
        assert "isn't in the list" in player.text
        assert "BUIS" not in player.text

        await player.erase()
        await player.enter("t", "milky")
        assert "buist" in player.app.screen.view.round.boards[0].candidates

        await player.enter("buist")
        await player.press(keys.PLAY_AGAIN)
        assert player.record.setup == Setup("wordle")


async def test_the_candidates_are_counted_and_listed_until_the_round_ends():
    async with playing("wordle", "crane") as player:
        await player.enter("moist", "blank")
        assert "M O I S T 470" in player.text
        assert "GRAND" not in player.text

        await player.press(keys.LIST)
        assert "GRAND CRANE FRANC" in player.text
        await player.enter("crane")
        assert player.record.help == ("list",)

        await player.press(keys.PLAY_AGAIN)
        await player.enter("moist")
        assert player.record.help == ()
        assert "words left" not in player.text


async def test_the_scrabble_list_starts_open_and_scrolls_to_its_end():
    async with playing("wordle", "buist", words="scrabble") as player:
        assert "12,478 words left" in player.text

        await player.press("end")
        assert "ZYMIC" in player.text
        assert "too offensive to list" in player.text

        await player.enter("milky", "pound", "rates")
        assert "3 words left" in player.text
        assert "BUSTI" in player.text


async def test_the_keyboard_shows_what_is_known_and_takes_clicks():
    async with playing("wordle", "shake") as player:
        for label in (" S ", " H ", " O ", " W ", " Z ", " ⌫ ", " S ", " ↵ "):
            await player.click(label)
        assert player.record.guesses == ("shows",)

        *_, s_key = player.styles_of("S")
        *_, w_key = player.styles_of("W")
        assert s_key.bgcolor == player.app.inks["exact"].bgcolor
        assert w_key.bgcolor == player.app.inks["gone"].bgcolor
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
        await player.enter("world")
        await player.type("sk")
        await player.mark_letters("wll")
        await player.enter("ill")
        await player.click(" D ", button=RIGHT_BUTTON)
        assert player.record.guesses == ("world", "skill")
        assert player.record.notes == ("l", "wd")

        inks = player.app.inks
        backgrounds_of_l = {style.bgcolor for style in player.styles_of("L")}
        colours_of_w = {style.color for style in player.styles_of("W")}
        assert backgrounds_of_l == {inks["exact"].bgcolor}
        assert colours_of_w == {inks["out"].color, inks["gone"].color}


async def test_help_has_each_games_rules_and_keys():
    async with playing("jotto") as player:
        await player.press(keys.HELP)
        assert "An anagram scores 5" in player.text
        assert "mark letters out or in" in player.text

        await player.press("left")
        assert "Break a code of four pegs" in player.text
