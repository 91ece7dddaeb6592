"""Themes, terminals with few colours, and window sizes."""

import pytest
from rich.color import ColorSystem
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from app.storage.history import History
from app.tui.themes import missing_colours
from tests.app.driver import playing

# Against CRANE, the tiles of REACT are misplaced (R), exact (A) and a miss (T).
KINDS = "RAT"


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "terminal"])
async def test_each_theme_tells_the_tiles_apart(theme):
    History().save_value("settings", "theme", theme)
    async with playing("wordle", "crane") as player:
        await player.type("react⏎")
        assert player.app.theme == theme
        assert len({player.styles_of(letter)[0].bgcolor for letter in KINDS}) == 3


async def test_sixteen_colours(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    async with playing("wordle", "crane") as player:
        await player.type("react⏎")
        colours = [player.styles_of(letter)[0].bgcolor for letter in KINDS]
        assert len({colour.downgrade(ColorSystem.STANDARD).number for colour in colours}) == 3


async def test_no_color_turns_marks_on(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing("wordle", "crane") as player:
        await player.type("react⏎")
        assert "│(R)│ │(E)│ [A] │(C)│ │ t │" in player.text
        assert "Q W (E) (R) · Y" in player.text


async def test_settings_apply_at_once_and_persist():
    async with playing() as player:
        await player.type("o→↓↓→⏎")
        assert player.app.theme == "light"
        assert "[S] (L) a t [E]" in player.text
    async with playing() as player:
        assert player.app.theme == "light"
        assert "[S] (L) a t [E]" in player.text


async def test_a_tile_turns_over_unless_animations_are_off():
    async with playing("wordle", "crane", animated=True) as player:
        screen = player.app.screen
        [board] = screen.table.boards
        screen.paste("react")
        screen.action_guess()
        assert "miss" not in {span.ink for line in board.lines for span in line}
        player.app.change_setting("animations", False)
        screen.paste("moist")
        screen.action_guess()
        assert sum(span.ink == "miss" for line in board.lines for span in line) == 6


@pytest.mark.parametrize(
    ("game", "guess"), [("wordle", "slate"), ("mastermind", "ROYG"), ("jotto", "world")]
)
async def test_resizing_keeps_the_round_whole(game, guess):
    async with playing(game) as player:
        await player.type(f"{guess}⏎{guess[:2]}")
        for size in [(200, 50), (40, 16), (120, 40), (60, 20), (80, 24)]:
            await player.resize(*size)
            for shown in (guess.upper(), guess[:2].upper() + "_", "⌫", "Help"):
                assert shown in player.text.replace(" ", ""), size
        await player.resize(39, 16)
        assert "at least 40×16" in player.text


@pytest.mark.parametrize("theme", ["nord", "solarized-light", "textual-dark", "ansi-dark"])
async def test_textuals_own_themes(theme):
    async with playing("wordle", "crane") as player:
        await player.type("react⏎")
        before = player.styles_of("T")[0].bgcolor
        player.app.theme = theme
        await player.settle()
        assert len({before, *(player.styles_of(letter)[0].bgcolor for letter in KINDS)}) == 4
        await player.type("/⎋=⎋#⎋⎋a⏎")
        assert "Nothing is given away" in player.text


@pytest.mark.parametrize(("stored", "shown"), [("nord", "nord"), ("gone", "dark")])
async def test_a_stored_theme_is_used_if_there_is_one(stored, shown):
    History().save_value("settings", "theme", stored)
    async with playing() as player:
        await player.type("o")
        assert (player.app.theme, f"‹ {stored} ›" in player.text) == (shown, True)


async def test_an_empty_no_color_means_unset(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    async with playing() as player:
        assert (player.app.theme, player.app.no_color) == ("dark", False)


@pytest.mark.parametrize("name", ["solarized-light", "catppuccin-latte", "nord"])
def test_a_miss_can_be_read_in_textuals_own_themes(name):
    colours = missing_colours(BUILTIN_THEMES[name])
    letter, tile = (Color.parse(colours[each]).brightness for each in ("on-miss", "miss"))
    assert abs(letter - tile) > 0.3
