"""Themes, terminals with few colours, and window sizes."""

import pytest
from rich.color import ColorSystem
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from app.storage.history import History
from app.tui.themes import missing_colours
from tests.app.driver import playing

SETTINGS_KEY = "o"
SET_UP_KEY = "/"
FINDER_KEY = "="
DASHBOARD_KEY = "#"

MARKED_CARD = "[S] (L) a t [E]"
"""The menu's picture of Wordle, as it reads when symbols are on."""


def store_theme(name):
    History().save_value("settings", "theme", name)


def tile_colour(player, letter):
    return player.styles_of(letter)[0].bgcolor


def colours_of_each_kind(player):
    """Return the colours of a misplaced tile, an exact one and a miss, in REACT against CRANE."""
    return {tile_colour(player, letter) for letter in "RAT"}


def misses_drawn(board):
    return sum(span.ink == "miss" for line in board.lines for span in line)


# Themes


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "terminal"])
async def test_each_theme_tells_the_tiles_apart(theme):
    store_theme(theme)
    async with playing("wordle", "crane") as player:
        await player.enter("react")
        assert player.app.theme == theme
        assert len(colours_of_each_kind(player)) == 3


@pytest.mark.parametrize("theme", ["nord", "solarized-light", "textual-dark", "ansi-dark"])
async def test_textuals_own_themes_colour_the_tiles_and_suit_other_screens(theme):
    async with playing("wordle", "crane") as player:
        await player.enter("react")
        earlier_miss = tile_colour(player, "T")

        player.app.theme = theme
        await player.settle()
        assert len(colours_of_each_kind(player)) == 3
        assert earlier_miss not in colours_of_each_kind(player)

        # A screen that used a colour which the theme lacks would crash the app.
        for opening_key in (SET_UP_KEY, FINDER_KEY, DASHBOARD_KEY):
            await player.press(opening_key)
            await player.press("escape")
        await player.press("escape")  # to the menu
        await player.start_coach()
        assert "Nothing is given away" in player.text


@pytest.mark.parametrize("theme", ["solarized-light", "catppuccin-latte", "nord"])
def test_a_miss_can_be_read_in_textuals_own_themes(theme):
    colours = missing_colours(BUILTIN_THEMES[theme])
    letter = Color.parse(colours["on-miss"])
    tile = Color.parse(colours["miss"])
    assert abs(letter.brightness - tile.brightness) > 0.3


@pytest.mark.parametrize(("stored", "used"), [("nord", "nord"), ("gone", "dark")])
async def test_a_stored_theme_is_used_if_it_exists(stored, used):
    store_theme(stored)
    async with playing() as player:
        assert player.app.theme == used
        await player.press(SETTINGS_KEY)
        assert f"‹ {stored} ›" in player.text


# Settings


async def test_settings_apply_at_once_and_persist():
    async with playing() as player:
        async with player.in_one_burst():
            await player.press(SETTINGS_KEY)
            await player.choose(theme="light", marks=True)
            await player.press("enter")
        assert player.app.theme == "light"
        assert MARKED_CARD in player.text

    async with playing() as player:
        assert player.app.theme == "light"
        assert MARKED_CARD in player.text


async def test_a_tile_turns_over_unless_animations_are_off():
    async with playing("wordle", "crane", animated=True) as player:
        # Nothing is awaited here, so that no frame of an animation can pass.
        screen = player.app.screen
        [board] = screen.area.boards
        screen.paste("react")
        screen.action_guess()
        assert misses_drawn(board) == 0

        player.app.change_setting("animations", False)
        screen.paste("moist")
        screen.action_guess()
        assert misses_drawn(board) == 6


# Terminals


async def test_sixteen_colours_tell_the_tiles_apart(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    async with playing("wordle", "crane") as player:
        await player.enter("react")
        colours = colours_of_each_kind(player)
        of_the_sixteen = {colour.downgrade(ColorSystem.STANDARD).number for colour in colours}
        assert len(of_the_sixteen) == 3


async def test_no_color_turns_marks_on(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing("wordle", "crane") as player:
        await player.enter("react")
        assert "│(R)│ │(E)│ [A] │(C)│ │ t │" in player.text
        assert "Q W (E) (R) · Y" in player.text


async def test_an_empty_no_color_means_unset(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    async with playing() as player:
        assert player.app.theme == "dark"
        assert not player.app.no_color


@pytest.mark.parametrize(
    ("game", "guess", "draft"),
    [("wordle", "slate", "sl"), ("mastermind", "ROYG", "RO"), ("jotto", "world", "wo")],
)
async def test_resizing_keeps_the_round_whole(game, guess, draft):
    async with playing(game) as player:
        await player.press(*guess, "enter", *draft)
        for size in [(200, 50), (40, 16), (120, 40), (60, 20), (80, 24)]:
            await player.resize(*size)
            shown = player.text.replace(" ", "")
            assert guess.upper() in shown, size
            assert f"{draft.upper()}_" in shown, size
            assert "⌫" in shown, size
            assert "Help" in shown, size

        await player.resize(39, 16)
        assert "at least 40×16" in player.text
