"""Each game's rules, with a worked example, and the keys."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from app.play import rules_for
from app.screens.dialog import Dialog
from app.screens.page import key
from app.widgets.caption import tab_line
from app.widgets.drawing import Sketch
from app.widgets.lines import Line, Span, beside, gap, paragraph
from app.widgets.looks import LOOKS
from app.widgets.tiles import DENSE, tile_row
from core import Clue, Game, Setup


class _Guide(NamedTuple):
    aim: str
    guess: str
    secret: str
    example: str
    more: str
    keys: dict[str, str]


_GUIDES = {
    Game.WORDLE: _Guide(
        "Find the five-letter word in six tries. Each guess is a word, and its tiles show how "
        "close it came.",
        "crate",
        "charm",
        "If the word is CHARM: C and A are exact, R is in the word but misplaced, and T and E "
        "are misses.",
        "In hard mode, exact letters stay put and revealed letters must be used again. In strict "
        "mode, a guess must fit every clue.",
        {"A to Z": "type a letter"},
    ),
    Game.MASTERMIND: _Guide(
        "Break a code of four pegs in eight tries. There are six colours, and they may repeat.",
        "RRGB",
        "BRYG",
        "If the code is BRYG: one peg is in the right place (●), and two more are the right "
        "colour in the wrong place (○).",
        "The hint never says which pegs it means. The palette marks a colour in or out when a "
        "hint says so outright.",
        {"R O Y G B P": "place a peg, as do 1 to 6"},
    ),
    Game.JOTTO: _Guide(
        "Find the five-letter word in twenty tries. Each guess scores the letters it has in "
        "common with the word, wherever they stand.",
        "world",
        "hello",
        "If the word is HELLO: WORLD shares O and one L, so it scores 2.",
        "An anagram scores 5 but doesn't win: only the word itself does. Keep notes on the "
        "alphabet, and your guesses recolour to match.",
        {"A to Z": "type a letter", "Space": "mark letters out or in (or right-click a key)"},
    ),
}
_KEYS = {
    "Enter": "play the guess; afterwards, play again",
    "Backspace": "take back the last one",
    "Tab": "list the candidates; scroll with ↑ ↓ PgUp PgDn Home End",
    "!": "give up, which counts as a loss",
    "/": "set up a new round: modes, the daily, a friend's secret",
    "#": "statistics",
    ":": "search all commands, settings among them",
    "Esc": "back to the menu; the round is kept",
    "Ctrl+C": "quit; the round is kept",
}
_DAILY = (
    "Each game has a daily puzzle, the same for everybody, which changes at your midnight. "
    "It isn't the New York Times's word. When a round is over, Space shares it."
)
_KEY_WIDTH = 12


class Help(Dialog):
    BINDINGS = [
        key("left,shift+tab", "turn(-1)"),
        key("right,tab", "turn(1)", "Game", key_display="←→"),
        key("up", "scroll('up')"),
        key("down", "scroll('down')", "Scroll", key_display="↑↓"),
        key("pageup", "scroll('page_up')"),
        key("pagedown,space", "scroll('page_down')"),
        key("enter", "close"),
    ]
    heading = "How to play"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self._tabs = Sketch(self._draw_tabs, id="tabs")
        self._guide = Sketch(self._draw_guide, id="guide")

    def body(self) -> ComposeResult:
        yield self._tabs
        yield VerticalScroll(self._guide, can_focus=False)

    def action_turn(self, pages: int) -> None:
        games = list(Game)
        self.game = games[(games.index(self.game) + pages) % len(games)]
        self._tabs.redraw()
        self._guide.redraw()
        self._guide.refresh(layout=True)
        self.action_scroll("home")

    def action_scroll(self, way: str) -> None:
        getattr(self.query_one(VerticalScroll), f"scroll_{way}")(animate=False)

    def _draw_tabs(self, width: int, height: int) -> list[Line]:
        names = [game.title() for game in Game]
        return [tab_line(names, list(Game).index(self.game), self.action_turn)]

    def _draw_guide(self, width: int, height: int) -> list[Line]:
        guide, look, rules = _GUIDES[self.game], LOOKS[self.game], rules_for(Setup(self.game))
        clue = Clue(guide.guess, rules.score(guide.guess, guide.secret))
        [example] = tile_row(look.played(clue, {}), DENSE, self.games.inks)
        example += [gap(2), *look.reply(clue.reply, rules.length, roomy=True)]
        lines = [*paragraph(guide.aim, width), [], example, []]
        lines += [*paragraph(guide.example, width, "muted"), [], *paragraph(guide.more, width), []]
        for name, effect in (guide.keys | _KEYS).items():
            column = [[Span(name.ljust(_KEY_WIDTH), "accent")]]
            lines += beside([column, paragraph(effect, width - _KEY_WIDTH)], 0)
        return [*lines, [], *paragraph(_DAILY, width, "muted")]
