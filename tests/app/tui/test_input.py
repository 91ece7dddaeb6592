"""Keys and pastes as terminals really deliver them."""

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from app.storage.history import History
from app.tui.keys import normalised_key
from app.tui.palette import PALETTE
from tests.app.driver import playing
from tests.app.tui import keys

# Typing


@pytest.mark.parametrize("animated", [False, True])
async def test_a_burst_is_played_in_order(animated):
    async with playing("wordle", "house", animated=animated) as player:
        async with player.in_one_burst():
            await player.enter("crane")
            await player.type("slatx")
            await player.erase()
            await player.enter("e", "xxxxx")
            await player.erase(5)
            await player.type("mo")
        assert player.record.guesses == ("crane", "slate")
        assert player.draft == "mo"


async def test_keys_after_a_dialog_opens_stay_in_it():
    async with playing("wordle") as player:
        async with player.in_one_burst():
            await player.type("cr")
            await player.press(keys.HELP, keys.HELP)
            await player.type("xyz")
            await player.press(keys.BACK)
            await player.type("a")
        assert player.draft == "cra"


async def test_enter_typed_before_start_up_plays_the_row():
    async with playing("wordle", "house") as player:
        await player.type("crane")
        await player.press("ctrl+j")  # as it arrives from a terminal that isn't in raw mode yet
        assert player.record.guesses == ("crane",)


async def test_letters_outside_the_alphabet_are_refused():
    async with playing("wordle") as player:
        await player.type("cé")
        assert "'é' isn't a letter" in player.text
        await player.type("ñß7A")
        assert player.draft == "ca"


async def test_typing_needs_no_new_layout(monkeypatch):
    layouts = []

    def note_layout(*arguments, **options):
        layouts.append(arguments)

    async with playing("wordle") as player:
        monkeypatch.setattr(player.app.screen, "_refresh_layout", note_layout)
        await player.type("cra")
        await player.erase()
        assert "C R _" in player.text
        assert not layouts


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
    [raw_event] = XTermParser().feed(sequence)
    event = normalised_key(raw_event)
    assert event.key == key
    assert event.character == character


@pytest.mark.usefixtures("short_lists")
async def test_caps_lock_leaves_the_shortcuts_working():
    async with playing() as player:
        async with player.in_one_burst():
            await player.press("W")  # for Wordle
            await player.enter("CRANE")
            await player.press(keys.GIVE_UP, "Y")
            await player.press(keys.REVIEW.upper())
        assert "Guess 1: CRANE" in player.text

    [record] = History().finished()
    assert not record.won


async def test_nothing_is_played_behind_the_notice_of_a_small_window():
    async with playing("wordle", "house", size=(39, 16)) as player:
        await player.enter("crane")
        await player.give_up()
        await player.paste("slate")
        await player.resize(80, 24)
        assert player.record.guesses == ()
        assert not player.record.over
        assert player.draft == ""


# Pasting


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
        assert player.record.guesses == ()
        assert player.draft == draft
        assert shown in player.text


async def test_six_pasted_words_do_not_play_the_daily():
    async with playing() as player:
        await player.press(keys.DAILY)
        await player.paste("crane\nslate\nmoist\nfuzzy\njiffy\nabout\n")
        assert player.record.guesses == ()
        assert player.draft == "crane"


# Text fields


async def open_the_finder(player):
    await player.start_coach(tool="finder")


async def open_the_challenge_prompt(player):
    await player.press(keys.CHALLENGE)


async def open_the_field_for_a_file(player):
    await player.press(keys.SET_UP)
    await player.choose(words="own")
    await player.go_to_field("answers")


@pytest.mark.parametrize(
    "open_field", [open_the_finder, open_the_challenge_prompt, open_the_field_for_a_file]
)
async def test_a_text_field_has_a_cursor(open_field):
    async with playing() as player:
        async with player.in_one_burst():
            await open_field(player)
            await player.type("canx")
            await player.erase()
            await player.type("e")
            await player.press("left", "left", "left")
            await player.type("r")
        assert player.app.focused.value == "crane"
        assert player.app.focused.cursor_position == 2

        await player.press("delete")
        await player.paste("o")
        assert "crone" in player.text


async def test_a_click_chooses_a_text_field():
    async with playing() as player:
        async with player.in_one_burst():
            await open_the_finder(player)
            await player.type("cr?n?")
            await player.go_to_field("excluding")
            await player.type("e")
            await player.go_to_field("pattern")

        await player.click(" e ")
        await player.type("ak")
        assert "▸ Without" in player.text
        assert "CRONY" in player.text
        assert "CRANK" not in player.text


async def test_typed_text_is_never_markup():
    async with playing() as player:
        await player.press(keys.CHALLENGE)
        await player.enter("a[/x]b[crane]")
        assert "a[/x]b[crane]" in player.text
        assert "has no '['" in player.text


async def test_a_workers_error_is_never_markup_and_play_goes_on():
    def fail(stop):
        raise ValueError("a[/x]b")

    async with playing("wordle") as player:
        player.app.screen.start_work("", fail, print)
        await player.settle()
        await player.type("cr")
        assert "a[/x]b" in player.text
        assert player.draft == "cr"


# The command palette


@pytest.mark.parametrize("title", [entry.title for entry in PALETTE if entry.title != "Quit"])
@pytest.mark.usefixtures("short_lists")
async def test_every_command_of_the_palette_opens_a_screen(title):
    async with playing() as player:
        menu = player.app.screen
        commands = {command.title: command for command in player.app.get_system_commands(menu)}
        player.app.call_later(commands[title].callback)
        await player.settle()
        assert player.app.screen is not menu


async def test_the_palette_needs_no_control_key():
    async with playing("wordle") as player:
        await player.press(keys.PALETTE)
        await player.type("sett")
        await player.press("enter")
        assert "Animations" in player.text


async def test_a_click_on_a_notification_that_has_just_gone_does_nothing(monkeypatch):
    async with playing() as player:
        player.app.notify("Going in a moment")
        await player.settle()
        screen = player.app.screen
        toast = screen.query_one("Toast")
        x, y = toast.content_region.offset
        with monkeypatch.context() as before_the_next_layout:
            before_the_next_layout.setattr(screen, "_refresh_layout", lambda *_, **__: None)
            await toast.remove()
            player.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await player.drain()
        await player.press("1")
        assert "guess 1 of 6" in player.text
