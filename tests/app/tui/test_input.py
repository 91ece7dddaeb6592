"""Keys and pastes as terminals really deliver them."""

import pytest
from textual._xterm_parser import XTermParser

from app.tui.keys import normal
from app.tui.palette import PALETTE
from tests.app.driver import playing


@pytest.mark.parametrize("animated", [False, True])
async def test_a_burst_is_played_in_order(animated):
    async with playing("wordle", "house", animated=animated) as player:
        await player.type("crane⏎slatx⌫e⏎xxxxx⏎⌫⌫⌫⌫⌫mo")
        assert player.record.guesses == ("crane", "slate")
        assert player.app.screen.draft.guess == "mo"


async def test_keys_after_a_dialog_opens_stay_in_it():
    async with playing("wordle") as player:
        await player.type("cr??xyz⎋a")
        assert player.app.screen.draft.guess == "cra"


async def test_enter_typed_before_start_up():
    async with playing("wordle", "house") as player:
        await player.type("crane")
        await player.pilot.press("ctrl+j")
        assert player.record.guesses == ("crane",)


async def test_letters_outside_the_alphabet():
    async with playing("wordle") as player:
        await player.type("cé")
        assert "'é' isn't a letter" in player.text
        await player.type("ñß7A")
        assert player.app.screen.draft.guess == "ca"


@pytest.mark.parametrize(
    ("text", "shown", "draft"),
    [
        ("\r\n SLATE \r\ncrane\r\n", "Only the first line", "slate"),
        ("house\n", "H O U S E", "house"),
        ("cranes\n", "too long", ""),
        ("a[/x]", "'[' isn't a letter", ""),
    ],
)
async def test_a_paste_fills_the_row_at_most(text, shown, draft):
    async with playing("wordle", "house") as player:
        await player.paste(text)
        assert (player.record.guesses, player.app.screen.draft.guess) == ((), draft)
        assert shown in player.text


async def test_text_is_never_markup():
    async with playing() as player:
        await player.type("xa[/x]b[crane]⏎")
        assert "a[/x]b[crane]" in player.text
        assert "has no '['" in player.text


async def test_a_failing_worker_is_reported_and_play_goes_on():
    def fail(stop):
        raise ValueError("a[/x]b")

    async with playing("wordle") as player:
        player.app.screen.think("", fail, print)
        await player.settle()
        await player.type("cr")
        assert "a[/x]b" in player.text
        assert player.app.screen.draft.guess == "cr"


async def test_typing_needs_no_new_layout(monkeypatch):
    async with playing("wordle") as player:
        layouts = []
        monkeypatch.setattr(player.app.screen, "_refresh_layout", lambda *a, **k: layouts.append(a))
        await player.type("cra⌫")
        assert "C R _" in player.text
        assert not layouts


@pytest.mark.parametrize("way", ["a←⏎", "x", "/↑←↓"], ids=["finder", "challenge", "file"])
async def test_a_text_field_has_a_cursor(way):
    async with playing() as player:
        await player.type(f"{way}canx⌫e←←←r")
        assert (player.app.focused.value, player.app.focused.cursor_position) == ("crane", 2)
        await player.type("⌦")
        await player.paste("o")
        assert "crone" in player.text


async def test_a_click_chooses_a_text_field():
    async with playing() as player:
        await player.type("a←⏎cr?n?↓↓e↑↑")
        await player.click(" e ")
        await player.type("ak")
        assert "▸ Without" in player.text
        assert "CRONY" in player.text
        assert "CRANK" not in player.text


async def test_six_pasted_words_do_not_play_the_daily():
    async with playing() as player:
        await player.type("d")
        await player.paste("crane\nslate\nmoist\nfuzzy\njiffy\nabout\n")
        assert (player.record.guesses, player.app.screen.draft.guess) == ((), "crane")


@pytest.mark.parametrize(
    ("sequence", "key", "character"),
    [
        ("D", "d", "D"),
        ("\x1b[100;65;68u", "d", "D"),
        ("в", "d", "в"),
        ("\x1b[57410;129;47u", "slash", "/"),
        ("\x1b[57409u", "full_stop", "."),
        ("\x1b[49;2;33u", "exclamation_mark", "!"),
        ("\x1b[32;2;32u", "space", " "),
        ("\x1b[127;2u", "backspace", None),
        ("\x1b[127;5u", "backspace", None),
        ("\x1b[57358;65;65u", "caps_lock", None),
        ("\x1b[1089;5u", "ctrl+c", None),
        ("\x1b[99;69u", "ctrl+c", None),
        ("\x1b[Z", "shift+tab", None),
        ("\x1b[100;3u", "alt+d", None),
    ],
)
def test_keys_have_one_form(sequence, key, character):
    [event] = map(normal, XTermParser().feed(sequence))
    assert (event.key, event.character) == (key, character)


async def test_caps_lock_leaves_the_shortcuts_working():
    async with playing() as player:
        await player.type("WCRANE⏎!YR")
        assert "Guess 1: CRANE" in player.text


async def test_nothing_is_played_behind_the_notice_of_a_small_window():
    async with playing("wordle", "house", size=(39, 16)) as player:
        await player.type("crane⏎!y")
        await player.paste("slate")
        await player.resize(80, 24)
        assert (player.record.guesses, player.record.over) == ((), False)
        assert player.app.screen.draft.guess == ""


@pytest.mark.parametrize("title", [entry.title for entry in PALETTE if entry.title != "Quit"])
async def test_every_command_of_the_palette_opens_a_screen(title):
    async with playing() as player:
        menu = player.app.screen
        [command] = [c for c in player.app.get_system_commands(menu) if c.title == title]
        player.app.call_later(command.callback)
        await player.settle()
        assert player.app.screen is not menu
