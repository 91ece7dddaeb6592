"""Keys and pastes as terminals really deliver them."""

import pytest

from tests.app.player import playing


@pytest.mark.parametrize("animated", [False, True])
async def test_a_burst_is_played_in_order(animated):
    async with playing("wordle", "house", animated=animated) as player:
        await player.type("crane⏎slatx⌫e⏎xxxxx⏎⌫⌫⌫⌫⌫mo")
        assert player.record.guesses == ("crane", "slate")
        assert player.app.screen.draft.typed == "mo"


async def test_keys_after_a_dialog_opens_stay_in_it():
    async with playing("wordle") as player:
        await player.type("cr??xyz⎋a")
        assert player.app.screen.draft.typed == "cra"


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
        assert player.app.screen.draft.typed == "ca"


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
        assert (player.record.guesses, player.app.screen.draft.typed) == ((), draft)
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
        assert player.app.screen.draft.typed == "cr"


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
