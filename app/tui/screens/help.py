"""Each game's rules, with a worked example, and the keys."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from app.tui.screens.dialog import Dialog
from app.tui.screens.page import key
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.board.tiles import DENSE, tile_row
from app.tui.widgets.canvas.caption import tab_line
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, beside, gap, paragraph, stacked
from core import Clue, Game, Lexicon, Setup

_KEYS = {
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
_DAILY = (
    "Each game has a daily puzzle, the same for everybody, which changes at your midnight. "
    "It isn't the New York Times's word. When a round is over, Space shares it. In the menu, "
    "4 and 8 open the Wordle dailies on that many boards."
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
    ";": "the next of the solver's strategies",
    "%": "the mathematics",
    "=": "the word finder",
    "!": "clear the board",
    "/": "another game or tool",
}
_REVIEW = (
    "A review counts in guesses. Par is what the solver expects to take, and a loss scores four "
    "more than its tries. Each decision has a cost beside the best one, and each reply saves or "
    "loses some by luck. Skill and luck from 0 to 99 say the same. Your handicap is a round's mean "
    "cost. Type any guess in a review to see it judged. R in the menu reviews a game played "
    "elsewhere, from its guesses alone.",
)
_REVIEW_KEYS = {
    "↑ ↓": "go to a guess",
    "← →": "turn to another board",
    "Enter": "judge the guess that you typed, or else play on from this row",
    "Tab": "the solver's game, or yours again",
    "%": "the mathematics",
    "+": "log a game that was played elsewhere",
}
_TRAINING = (
    "Training judges your guess, and not what comes of it. Tab changes the kind: there is a day's "
    "puzzle, a three-minute rush, and “my mistakes” from your own games. T on a habit in Insights "
    "trains that habit.",
)
_TRAINING_KEYS = {
    "Enter": "give your answer; afterwards, the next puzzle",
    "← →": "move in what you have typed; in an empty row, another game",
    ".": "a hint, which halves what the puzzle is worth",
    "!": "show the answer",
    "↑ ↓": "afterwards, step through the answer's line",
    "Space": "mark letters in Jotto, or colours in Mastermind",
    "Tab": "another kind of puzzle",
    "*": "turn hard mode on or off",
    "#": "your rating over time",
    "Esc": "back to the menu; your rating is kept",
}
_FRIENDS = (
    "A share text ends in a reply code, with your guesses and your name. Paste a friend's in the "
    "menu to see the two games side by side: who won, and who played better once luck is taken "
    "out. Theirs stays hidden until you have finished that puzzle. The statistics keep the score.",
    "To play live, one of you runs “wordgames-tui serve”, and sends the others the ssh command "
    "that it prints. There, F in the menu has a Wordle race, a Jotto duel and a Mastermind match.",
    "A race is won by the fewest guesses, and then by finishing first. A win with help comes after "
    "those without. You see the others' letters once you have finished.",
)
_FRIENDS_KEYS = {
    "C": "after a round, compare it with a friend's",
    "Enter": "in a room, say that you are ready",
    "+": "go on without somebody who has held the room up",
    "/": "leave the room",
}
_ESSAYS = {
    "coach": (_COACH, _COACH_KEYS),
    "review": (_REVIEW, _REVIEW_KEYS),
    "training": (_TRAINING, _TRAINING_KEYS),
    "friends": (_FRIENDS, _FRIENDS_KEYS),
}
_TOPICS = [*Game, *_ESSAYS]
_KEY_WIDTH = 14


class Help(Dialog):
    BINDINGS = [
        key("left,shift+tab", "turn(-1)"),
        key("right,tab", "turn(1)", "Topic", key_display="←→"),
        key("up", "scroll('up')"),
        key("down", "scroll('down')", "Scroll", key_display="↑↓"),
        key("pageup", "scroll('page_up')"),
        key("pagedown,space", "scroll('page_down')"),
        key("enter", "close"),
    ]
    heading = "How to play"

    def __init__(self, topic: str) -> None:
        super().__init__()
        self._topic = _TOPICS.index(topic)
        self._tabs = Sketch(self._draw_tabs, id="tabs")
        self._guide = Sketch(self._draw_guide, id="guide")

    def body(self) -> ComposeResult:
        yield self._tabs
        yield VerticalScroll(self._guide, can_focus=False)

    def action_turn(self, pages: int) -> None:
        self._topic = (self._topic + pages) % len(_TOPICS)
        self._tabs.redraw()
        self._guide.redraw()
        self._guide.refresh(layout=True)
        self.action_scroll("home")

    def action_scroll(self, way: str) -> None:
        getattr(self.query_one(VerticalScroll), f"scroll_{way}")(animate=False)

    def _draw_tabs(self, width: int, height: int) -> list[Line]:
        return [
            tab_line([topic.title() for topic in _TOPICS], self._topic, self.action_turn, width)
        ]

    def _draw_guide(self, width: int, height: int) -> list[Line]:
        if not isinstance(game := _TOPICS[self._topic], Game):
            texts, keys = _ESSAYS[game]
            first, *rest = (paragraph(text, width) for text in texts)
            return stacked([first, _key_table(keys, width), *rest])
        look, guide = LOOKS[game], LOOKS[game].guide
        rules = Setup(game).rules(Lexicon.of([guide.secret]))
        clue = Clue(guide.guess, rules.score(guide.guess, guide.secret))
        [example] = tile_row(look.played(clue, {}), DENSE, self.inks)
        example += [gap(2), *look.reply(clue.reply, rules.length, roomy=True)]
        blocks = [
            paragraph(guide.aim, width),
            [example],
            paragraph(guide.example, width, "muted"),
            paragraph(guide.more, width),
            _key_table(guide.keys | _KEYS, width),
            paragraph(_DAILY, width, "muted"),
        ]
        return stacked(blocks)


def _key_table(keys: dict[str, str], width: int) -> list[Line]:
    lines = []
    for name, effect in keys.items():
        column = [[Span(name.ljust(_KEY_WIDTH), "accent")]]
        lines += beside([column, paragraph(effect, width - _KEY_WIDTH)], 0)
    return lines
