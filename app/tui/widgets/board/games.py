"""Each game's look on screen. No other widget names a game. look.py says what a look must give."""

from copy import copy

from app.tui.widgets.board.look import GameLook, Guide, Key, Marks, MenuCard
from app.tui.widgets.board.tiles import BAR, FLAT, LARGE, SLIM, SMALL, SQUARE, STRIP, TALL, Tile
from app.tui.widgets.canvas.lines import Line, Span, gap, joined, width_of
from core import Board, Clue, Game, Mark, Reply, Rules
from core.games.bulls_and_cows import DigitMastermind
from core.games.mastermind import COLOR_DIGITS
from core.phrases import counted


class WordleLook(GameLook):
    """Wordle's appearance, in which each tile's colour shows the feedback for its letter."""

    letter = "w"
    card = MenuCard("Find the word, letter by letter", guess="slate", secret="solve")
    guide = Guide(
        aim="Find the five-letter word in six tries. Each guess is a word, and its tiles show how "
        "close it came.",
        guess="crate",
        secret="charm",
        example="If the word is CHARM: C and A are exact, R is in the word but misplaced, and T "
        "and E are misses.",
        more="In hard mode, exact letters stay put and revealed letters must be used again. In "
        "strict mode, a guess must fit every clue. The set-up has other languages and lengths, "
        "several boards, and an adversary.",
        keys={
            "A to Z": "type a letter",
            "Space": "leave this place blank for now",
            "< > 1 to 8": "turn to one of several boards (or click it); 0 or Esc for all",
            "=": "the word finder",
        },
    )
    feedback_keys = "G exact, Y misplaced, B miss; or click the tiles"

    _INKS = {Mark.MISS: "miss", Mark.MISPLACED: "misplaced", Mark.EXACT: "exact"}

    def played_tiles(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the guess's tiles, each coloured as exact, misplaced or a miss."""
        inks = [self._INKS[Mark(mark)] for mark in clue.reply]
        return self.word_tiles(clue.guess, inks)


class JottoLook(GameLook):
    """Jotto's appearance, in which a guess is one continuous bar with its score beside it."""

    letter = "j"
    card = MenuCard("Deduce the word from one number", guess="guess", secret="logic")
    guide = Guide(
        aim="Find your rival's word before it finds yours or, solo, in twenty tries. Each guess "
        "scores the letters it has in common with the word, wherever they stand.",
        guess="world",
        secret="hello",
        example="If the word is HELLO: WORLD shares O and one L, so it scores 2.",
        more="An anagram scores 5 but doesn't win: only the word itself does. A 0 crosses its "
        "letters off, and you can mark others.",
        keys={
            "A to Z": "type a letter",
            "Space": "mark letters out or in (or right-click a key)",
            ";": "aids: letters proved, letters that match, anagrams",
            "=": "the word finder",
        },
    )
    feedback_keys = "the number of letters in common, or W if it won"
    shapes = STRIP, TALL._replace(spacing=0), BAR, SLIM
    space = "mark"
    legend = "Each guess scores the letters that it has in common with the word"

    _MARKED_INKS: dict[Mark | None, str] = {Mark.MISS: "out", Mark.EXACT: "exact"}
    _SCORE_WIDTH = 3

    def played_tiles(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the guess's tiles, coloured only where a letter is marked as in or out.

        A guess that is the secret itself is coloured as a win.
        """
        _, solved = clue.reply
        if solved:
            return self.secret_tiles(clue.guess, won=True)
        inks = [self._MARKED_INKS.get(marks.get(letter), "open") for letter in clue.guess]
        return self.word_tiles(clue.guess, inks)

    def draw_reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """Draw the number of letters in common, or a tick for a win. None gives a blank."""
        if reply is None:
            return [gap(self._SCORE_WIDTH)]
        in_common, solved = reply
        if solved:
            return [Span(" ✓ ", "good")]
        return [Span(f" {in_common} ", "score")]

    def typed_tile(self, symbol: str, mark: Mark | None = None) -> Tile:
        """Return a typed letter's tile, which already shows whether it is marked out or in."""
        return self.tile(symbol, self._MARKED_INKS.get(mark, "draft"))

    def remark(self, board: Board) -> str:
        """Return a message if the latest guess is an anagram of the secret, or else ""."""
        in_common, solved = board.clues[-1].reply
        if in_common == board.rules.length and not solved:
            return "The right letters, but another word"
        return ""

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        """Return a letter's key, dimmed if the letter has been tried but has no mark."""
        if mark is None and symbol in "".join(board.guesses):
            return Key(self.tile(symbol, "used", target=symbol))
        return super().key(symbol, mark, board)


class MastermindLook(GameLook):
    """Mastermind's appearance, in which tiles are coloured pegs and feedback is a row of pins."""

    letter = "m"
    card = MenuCard("Break the code of coloured pegs", guess="RYGB", secret="GYPR")
    guide = Guide(
        aim="Break a code of four pegs in eight tries. There are six colours, and they may repeat.",
        guess="RRGB",
        secret="BRYG",
        example="If the code is BRYG: one peg is in the right place (●), and two more are the "
        "right colour in the wrong place (○).",
        more="The hint never says which pegs it means. The palette marks a colour in or out when a "
        "hint says so outright. In the set-up you can make the code yourself, play a match, or "
        "play Bulls and Cows in digits.",
        keys={
            "R O Y G B P": "place a peg, as do 1 to 6",
            "Space": "hold this place's peg for the next rows (or click it)",
            ";": "pencil colours out or in (or right-click one)",
        },
    )
    feedback_keys = "two digits, for ● right place and ○ wrong place"
    shapes = LARGE, SQUARE, TALL, FLAT, SMALL, BAR, SLIM
    space = "hold"
    marking_prompt = "Marking: a colour's key steps it through out, in and unmarked"
    legend = "● right place   ○ wrong place"
    enter_among_keys = False

    def played_tiles(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the guess's pegs, greying any whose colour is known not to be in the code."""
        tiles = []
        for peg in clue.guess:
            is_out = marks.get(peg) is Mark.MISS
            tiles.append(self.tile(peg, "out" if is_out else self._ink(peg)))
        return tiles

    def draw_reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """Draw a pin for each peg: ● for the right place, ○ for the wrong place, · for a miss.

        A `reply` of None gives a blank of the same width. `roomy` puts spaces between the pins.
        """
        if reply is None:
            pins = [Span(" ")] * length
        else:
            exact, misplaced = reply
            pins = [Span("●", "strong")] * exact
            pins += [Span("○", "strong")] * misplaced
            pins += [Span("·", "muted")] * (length - exact - misplaced)
        between_pins = gap(1 if roomy else 0)
        return joined(([pin] for pin in pins), between_pins)

    def typed_tile(self, symbol: str, mark: Mark | None = None) -> Tile:
        """Return a peg in its own colour."""
        return self.tile(symbol, self._ink(symbol))

    def secret_tiles(self, secret: str, *, won: bool) -> list[Tile]:
        """Return the code's pegs in their own colours, whether or not it was broken."""
        return [self.typed_tile(peg) for peg in secret]

    def draw_word(self, word: str) -> Line:
        """Return a code's letters, each written in its peg's colour."""
        return [Span(peg, f"{self._ink(peg)}:edge") for peg in word]

    def key_rows(self, rules: Rules) -> list[str]:
        """Return the colours as a single row of keys."""
        return [rules.alphabet]

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        """Return the on-screen key for a colour, with a caption under it.

        The caption is "out" or "in" if the colour is known to be absent from the code or present in
        it. Otherwise it is the digit that also types this colour.
        """
        if mark is Mark.MISS:
            return Key(self.tile(symbol, "gone", target=symbol), Span("out", "faint"))
        peg = self.tile(symbol, self._ink(symbol), target=symbol)
        if mark is not None:
            return Key(peg, Span("in", "good"))
        digit = COLOR_DIGITS[board.rules.alphabet.index(symbol)]
        return Key(peg, Span(digit, "muted"))

    @staticmethod
    def _ink(peg: str) -> str:
        """Return the name of the ink that has this peg's colour as its background."""
        return f"peg-{peg.lower()}"


class DigitsLook(GameLook):
    """The appearance of Mastermind in digits: plain tiles, with their bulls and cows counted."""

    letter = MastermindLook.letter
    card = MastermindLook.card
    guide = Guide(
        aim="Break a code of digits. In Bulls and Cows it is four different digits from 0 to 9, "
        "and you have twelve tries.",
        guess="1234",
        secret="4271",
        example="If the code is 4271: the 2 is in the right place, which is a bull. The 1 and the "
        "4 are in the code but in the wrong places, which is two cows.",
        more="The count never says which digits it means. The keys mark a digit in or out when a "
        "count says so outright. In the set-up you can make the code yourself, or play a match.",
        keys={
            "0 to 9": "type a digit",
            "Space": "hold this place's digit for the next rows (or click it)",
            ";": "pencil digits out or in (or right-click one)",
        },
    )
    feedback_keys = "two digits, for the bulls and then the cows"
    shapes = MastermindLook.shapes
    space = "hold"
    marking_prompt = "Marking: a digit's key steps it through out, in and unmarked"
    legend = "A bull is a digit in the right place, and a cow is one in the wrong place"
    enter_among_keys = False

    # A digit that is in the code isn't green or yellow, which would pass for a bull or a cow.
    _MARKED_INKS: dict[Mark | None, str] = {
        Mark.MISS: "out",
        Mark.MISPLACED: "present",
        Mark.EXACT: "present",
    }
    _KEYS_PER_ROW = 5

    def played_tiles(self, clue: Clue, marks: Marks) -> list[Tile]:
        """Return the guess's tiles, coloured only for a win, or where a digit is in or out."""
        bulls, _cows = clue.reply
        if bulls == len(clue.guess):
            return self.secret_tiles(clue.guess, won=True)
        inks = [self._MARKED_INKS.get(marks.get(digit), "open") for digit in clue.guess]
        return self.word_tiles(clue.guess, inks)

    def draw_reply(self, reply: Reply | None, length: int, *, roomy: bool) -> Line:
        """Draw the counts as "1B 2C" or, if `roomy`, as "1 bull  2 cows". None gives a blank."""
        bulls, cows = reply or (0, 0)
        if roomy:
            bulls_text = counted(bulls, "bull").ljust(len("2 bulls"))
            cows_text = counted(cows, "cow").ljust(len("2 cows"))
        else:
            bulls_text = f"{bulls}B"
            cows_text = f"{cows}C"
        line = [
            Span(bulls_text, "good" if bulls else "muted"),
            gap(2 if roomy else 1),
            Span(cows_text, "near" if cows else "muted"),
        ]
        return line if reply else [gap(width_of(line))]

    def typed_tile(self, symbol: str, mark: Mark | None = None) -> Tile:
        """Return a typed digit's tile, which already shows whether it is marked out or in."""
        return self.tile(symbol, self._MARKED_INKS.get(mark, "draft"))

    def key_rows(self, rules: Rules) -> list[str]:
        """Return the digits as a row of keys, or as two rows of five if there are all ten."""
        digits = rules.alphabet
        if len(digits) == 2 * self._KEYS_PER_ROW:
            return [digits[: self._KEYS_PER_ROW], digits[self._KEYS_PER_ROW :]]
        return [digits]

    def key(self, symbol: str, mark: Mark | None, board: Board) -> Key:
        """Return a digit's key, which shows whether the digit is in the code or out of it."""
        if mark is None or mark is Mark.MISS:
            return super().key(symbol, mark, board)
        return Key(self.tile(symbol, "present", target=symbol))


LOOKS: dict[Game, GameLook] = {
    Game.WORDLE: WordleLook(),
    Game.MASTERMIND: MastermindLook(),
    Game.JOTTO: JottoLook(),
}


def look_for(game: Game, rules: Rules) -> GameLook:
    """Return a game's `GameLook` under these rules, which upper-cases words as their language does.

    Mastermind in digits has a look of its own.
    """
    if isinstance(rules, DigitMastermind):
        return DigitsLook()
    look = copy(LOOKS[game])
    look.capital = rules.capital
    return look
