"""Each game's rules, with a worked example, and the keys."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from app.text.rooms import contest_name
from app.tui.screens.dialog import Dialog
from app.tui.screens.page import cycled, key, scroll_page
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.tiles import DENSE, tile_row
from app.tui.widgets.canvas.caption import tab_line
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, beside, gap, paragraph, stacked
from core import Clue, Game, Lexicon, Setup
from core.games.catalog import DEFAULT_GAME
from core.games.listing import setups_for_two
from core.phrases import listed


class _Article(NamedTuple):
    """The help text for a topic that isn't a game, with its keys and what each does."""

    paragraphs: tuple[str, ...]
    keys: dict[str, str]


_ROUND_KEYS = {
    "Enter": "play the guess; afterwards, play again",
    "← → Home End": "choose a place in the row (or click it), and type over it",
    "Backspace": "take back the last one",
    ".": "a hint; again for more, up to the best guesses",
    ",": "how many candidates are left, where that is hidden",
    "R": "afterwards, review the round",
    "Tab": "list the candidates; scroll with ↑ ↓ PgUp PgDn",
    "!": "give up, which counts as a loss",
    "/": "set up a new round: modes, the daily, a friend's secret",
    "#": "statistics",
    ":": "search all commands, settings among them",
    "Esc": "back to the menu; the round is kept",
    "Ctrl+C": "quit; the round is kept",
}
_WORD_KEYS = {"*": "play a word that was just refused as unknown, which counts as help"}
_DAILY = (
    "Each game has a daily puzzle, the same for everybody, which changes at your midnight. "
    "It isn't the New York Times's word. When a round is over, Space shares it. In the menu, "
    f"4 and 8 open the {DEFAULT_GAME.title()} dailies on that many boards."
)
_COACH = (
    "The assistant helps with a game played elsewhere. Type a guess, go straight on to its "
    "feedback, and press Enter. It gives nothing away until you ask, and offers corrections "
    "if the clues stop adding up.",
    "Among the best guesses, “to go” is how many guesses to expect from here, “at worst” is the "
    "most candidates that one can leave, and “wins” is its chance of being the secret.",
)
_COACH_KEYS = {
    ".": "a hint; again for more, and at last to put the guess in the row",
    "Tab": "list the candidates",
    "↑ ↓": "go to a row: type new feedback, or Backspace into its guess",
    "Delete": "remove that row",
    "PgUp PgDn": "scroll the candidates",
    "*": "the best openers, by their whole games",
    "< >": "with several boards, turn to one and see its own letters; Esc for all",
    ";": "the next of the solver's strategies",
    "%": "the mathematics",
    "=": "the word finder",
    "!": "clear the board",
    "/": "another game or tool",
}
_REVIEW = (
    "A review counts in guesses. Par is what the solver expects to take, and a loss scores four "
    "more than its tries. Each decision has a cost beside the best one, and each reply saves or "
    "loses some by luck. A slip is an inaccuracy (?!), or from a quarter of a guess a mistake (?), "
    "or from a half a blunder (??). Your handicap is a round's mean cost. Type any guess in a "
    "review to see it judged. R in the menu reviews a game played elsewhere, from its guesses "
    "alone.",
    "Against an opponent, a guess is also judged by your chance of winning with the best play "
    "afterwards, in which a draw counts half. The chart shades what a mistake gave up.",
)
_REVIEW_KEYS = {
    "↑ ↓": "go to a guess",
    "← →": "turn to another board, or to the other player at this keyboard",
    "Enter": "judge the guess that you typed, or else play on from this row",
    "Tab": "every likely word at this guess, and then the other panels",
    "PgUp PgDn": "scroll the likely words",
    "%": "the mathematics, with skill and luck from 0 to 99",
    "+": "log a game that was played elsewhere",
    "-": "undo the logging of a newspaper game, which N in the menu begins",
}
_TRAINING = (
    "Training judges your guess, and not what comes of it. Tab lists the kinds: there is a day's "
    "puzzle, a three-minute rush, and “my mistakes” from your own games. T on a habit in Insights "
    "trains that habit.",
)
_TRAINING_KEYS = {
    "Enter": "give your answer; afterwards, the next puzzle",
    "← →": "move in what you have typed; in an empty row, another game",
    ".": "a hint, which halves what a right answer gains",
    "!": "show the answer",
    "↑ ↓": "afterwards, step through the answer's line",
    "< >": "turn to one of several boards, as its number does too",
    "Space": "mark letters, colours or digits, where replies only count them",
    "Tab": "choose another kind of puzzle",
    "R": "after a sitting, revisit its misses",
    "*": "turn hard mode on or off",
    "#": "your rating over time",
    "Esc": "back to the menu; your rating is kept",
}
_CONTESTS_FOR_TWO = [f"a {contest_name(setup)}" for setup in setups_for_two()]
_LIVE_CONTESTS = listed(["races of every game", *_CONTESTS_FOR_TWO])
_FRIENDS = (
    "A share text ends in a reply code, with your guesses and your name. Paste a friend's in the "
    "menu to see the two games side by side: who won, and who played better once luck is taken "
    "out. Theirs stays hidden until you have finished that puzzle. The statistics keep a league.",
    "To play live, one of you runs “wordgames-tui serve”, and sends the others the ssh command "
    f"that it prints. There, F in the menu has {_LIVE_CONTESTS}.",
    "A room keeps its code and its score from game to game. In a duel or a match, the two who have "
    "waited longest play, and the others watch.",
    "A race is won by the fewest guesses, and then by finishing first. A win with help comes after "
    "those without. You see the others' guesses once you have found the secret.",
)
_FRIENDS_KEYS = {
    "C": "after a round, compare it with a friend's",
    "K": "after a race, keep the others' results for your league",
    "Enter": "in a room, say that you are ready",
    "Tab": "between games, change what the room plays next",
    "-": "sit out and watch, until you next press Enter",
    "@": "chat",
    "+": "go on without somebody who has held the room up",
    "/": "leave the room",
}
_ARTICLES = {
    "coach": _Article(_COACH, _COACH_KEYS),
    "review": _Article(_REVIEW, _REVIEW_KEYS),
    "training": _Article(_TRAINING, _TRAINING_KEYS),
    "friends": _Article(_FRIENDS, _FRIENDS_KEYS),
}
_TOPICS: list[str] = [*Game, *_ARTICLES]
_KEY_COLUMN_WIDTH = 14  # the longest name of keys, and a gap after it


class Help(Dialog):
    """A dialog with a tab for each game and for each other topic."""

    BINDINGS = [
        key("left,shift+tab", "change_topic(-1)"),
        key("right,tab", "change_topic(1)", "Topic", key_display="←→"),
        key("up", "scroll('up')"),
        key("down", "scroll('down')", "Scroll", key_display="↑↓"),
        key("pageup", "scroll_page('up')"),
        key("pagedown,space", "scroll_page('down')"),
        key("enter", "close"),
    ]
    heading = "How to play"

    def __init__(self, topic: str, own_looks: Mapping[Game, GameLook]) -> None:
        """Open the help at a topic, which is the name of a game or of a general article.

        A game in `own_looks` is explained as that look has it, in place of its standard one.
        """
        super().__init__()
        self._looks = {**LOOKS, **own_looks}
        self._topic = topic
        self._tabs = Sketch(self._draw_tabs, id="tabs")
        self._guide = Sketch(self._draw_topic, id="guide")
        self._scroller = VerticalScroll(self._guide, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._scroller

    def action_change_topic(self, steps: int) -> None:
        """Switch to a later or an earlier topic, and scroll to its top."""
        self._topic = cycled(_TOPICS, self._topic, steps)
        self._tabs.redraw()
        self._guide.redraw()
        self._guide.refresh(layout=True)
        self._scroller.scroll_home(animate=False)

    def action_scroll(self, direction: Literal["up", "down"]) -> None:
        if direction == "up":
            self._scroller.scroll_up(animate=False)
        else:
            self._scroller.scroll_down(animate=False)

    def action_scroll_page(self, direction: Literal["up", "down"]) -> None:
        scroll_page(self._scroller, direction)

    def _draw_tabs(self, width: int, height: int) -> list[Line]:
        """Draw a clickable tab for each topic, with the open one highlighted."""
        titles = [topic.title() for topic in _TOPICS]
        selected = _TOPICS.index(self._topic)
        return [tab_line(titles, selected, self.action_change_topic, width)]

    def _draw_topic(self, width: int, height: int) -> list[Line]:
        """Draw the open topic, which is a general article or else a game's rules."""
        if self._topic in _ARTICLES:
            return _draw_article(_ARTICLES[self._topic], width)
        return self._draw_rules(Game(self._topic), width)

    def _draw_rules(self, game: Game, width: int) -> list[Line]:
        """Draw a game's aim, a worked example, its finer points, its keys and a note on dailies."""
        guide = self._looks[game].guide
        word_keys = _WORD_KEYS if Setup(game).has_words else {}
        blocks = [
            paragraph(guide.aim, width),
            [self._example_row(game)],
            paragraph(guide.example, width, "muted"),
            paragraph(guide.more, width),
            _key_table(guide.keys | word_keys | _ROUND_KEYS, width),
            paragraph(_DAILY, width, "muted"),
        ]
        return stacked(blocks)

    def _example_row(self, game: Game) -> Line:
        """Draw the guess of a game's worked example with its feedback, as the board would."""
        look = self._looks[game]
        guide = look.guide
        rules = Setup(game).rules(Lexicon.of([guide.secret]))
        clue = Clue(guide.guess, rules.score(guide.guess, guide.secret))
        tiles = look.played_tiles(clue, marks={})
        [tile_line] = tile_row(tiles, DENSE, self.inks)  # dense tiles are one line high
        reply = look.draw_reply(clue.reply, rules.length, roomy=True)
        return [*tile_line, gap(2), *reply]


def _draw_article(article: _Article, width: int) -> list[Line]:
    """Draw an article's first paragraph, then its keys, and then its other paragraphs."""
    first, *others = [paragraph(text, width) for text in article.paragraphs]
    return stacked([first, _key_table(article.keys, width), *others])


def _key_table(keys: dict[str, str], width: int) -> list[Line]:
    """Draw each key's name, with what it does wrapped beside it."""
    lines = []
    for name, effect in keys.items():
        name_column = [[Span(name.ljust(_KEY_COLUMN_WIDTH), "accent")]]
        effect_column = paragraph(effect, width - _KEY_COLUMN_WIDTH)
        lines += beside([name_column, effect_column], spacing=0)
    return lines
