"""Everybody's game in a race, and in the end who won. Finished racers and watchers see it."""

from typing import NamedTuple

from app.session.rooms.racer import Racer
from app.session.rooms.room_view import RoomView
from app.text.friends import cost_and_luck, cost_text, who_played_best, who_won
from app.text.rooms import clock_time
from app.text.rounds import meaning
from app.tui.remote.game_cards import (
    SPACED_SHAPES,
    GameCard,
    GuessRow,
    clue_row,
    draw_cards,
    filled_up,
)
from app.tui.remote.racers import ProgressMarks, draw_progress, racer_name, racer_status
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import look_for
from app.tui.widgets.board.tiles import Tile
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    blank_lines,
    centred_block,
    gap,
    joined,
    paragraph,
    shortened,
    stacked,
    table,
    width_of,
)
from core import Clue, Rules
from core.history.rivalry import LONGEST_NAME, ranked
from core.phrases import counted

_COLUMN_GAP = 3
_VERDICT_HEIGHT = 2
_ROWS_AT_THE_START = 6  # so that the cards seldom change their size while a race is on


class _Shown(NamedTuple):
    """All that the drawing depends on."""

    racers: list[Racer]
    secrets: tuple[str, ...]
    playing: bool


class Finish(Drawing):
    DEFAULT_CSS = stylesheet("remote")
    SCOPED_CSS = False
    _shown: _Shown | None = None

    def show(self, room: RoomView, rules: Rules, secrets: tuple[str, ...]) -> None:
        """Bring the drawing up to date. `secrets` are blank or missing while they are hidden."""
        shown = _Shown(room.racers, secrets, room.playing)
        if shown == self._shown:
            return
        self._shown = shown
        self._room = room
        self._rules = rules
        self._look = look_for(room.setup.game, rules)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._shown is None:
            return []
        heading = self._heading(self._shown.secrets, width)
        verdict = self._verdict(width)
        games = self._games(width, height - len(heading) - len(verdict))
        return centred_block(stacked([heading, games, verdict], height), width, height)

    def _heading(self, secrets: tuple[str, ...], width: int) -> list[Line]:
        """Draw the secrets, with the meaning of a single word, or say when they will be shown."""
        if not any(secrets):
            noun = self._rules.secret_name
            hidden = f"{noun}s" if self._room.setup.boards > 1 else noun
            text = f"The {hidden} and the others' guesses show when the race is over"
            return paragraph(text, width, "muted")
        if len(secrets) > 1:
            return paragraph("  ".join(map(self._look.capital, secrets)), width, "good")

        [secret] = secrets
        if not self._room.setup.has_words:
            pegs = joined([[peg] for peg in self._look.draw_word(secret)], gap(1))
            return [[Span(f"The {self._rules.secret_name} was ", "muted"), *pegs]]
        line = [Span(self._look.capital(secret), "good")]
        entries = self._room.entries
        if entries and (part_and_definition := meaning(entries[0].record, secret)):
            _part_of_speech, definition = part_and_definition
            line.append(Span(shortened(f"  {definition}", width - width_of(line)), "muted"))
        return [line]

    def _verdict(self, width: int) -> list[Line]:
        """Say who won and who played best, or keep room for that while the race is on."""
        entries = self._room.entries
        if not entries:
            return []
        if self._room.playing:
            return blank_lines(_VERDICT_HEIGHT)
        if any(racer.awaits_review for racer in self._room.racers):
            best = "Working out who played best…"
        else:
            best = who_played_best(entries) or "The coach couldn't work out who played best."
        winner = who_won(entries, race=True)
        return paragraph(winner, width, "strong") + paragraph(best, width, "strong")

    def _games(self, width: int, height: int) -> list[Line]:
        """Draw everybody's guesses or, if there is no room for that, a line for each racer."""
        racers = self._racers_in_order()
        fewest_rows = _ROWS_AT_THE_START if self._room.playing else 1
        row_count = max(fewest_rows, *(len(racer.clues) for racer in racers))
        cards = [self._card(racer, row_count) for racer in racers]
        marks = ProgressMarks(self._rules, self._look, with_signs=self.inks.shows_signs)

        if not self._room.entries and not any(racer.you for racer in racers):
            # Small tiles with no letters would run together, so a watcher gets squares instead.
            lines = draw_cards(cards, self.inks, width, height, SPACED_SHAPES)
            return lines or draw_progress(racers, self._room.setup, marks, width, height)

        with_brief_notes = [
            card._replace(notes=[_brief_note(racer)])
            for card, racer in zip(cards, racers, strict=True)
        ]
        return (
            draw_cards(cards, self.inks, width, height)
            or draw_cards(with_brief_notes, self.inks, width, height)
            or _snug_table([self._summary(racer, marks) for racer in racers], width)
        )

    def _racers_in_order(self) -> list[Racer]:
        """Return the racers with the best results first, as far as those may be seen."""
        by_name = {racer.name: racer for racer in self._room.racers}
        with_results = [by_name[entry.name] for entry in ranked(self._room.entries)]
        without_results = [racer for racer in self._room.racers if racer.record is None]
        return with_results + without_results

    def _card(self, racer: Racer, row_count: int) -> GameCard:
        rows = [self._row(racer, clue, number) for number, clue in enumerate(racer.clues, start=1)]
        is_guessing = self._room.playing and not racer.score
        rows = filled_up(rows, row_count, self._rules.length, visible=is_guessing)
        notes = _notes(racer) if self._room.entries else []
        return GameCard(racer_name(racer, LONGEST_NAME), racer_status(racer), rows, notes)

    def _row(self, racer: Racer, clue: Clue, guess_number: int) -> GuessRow:
        if len(racer.solved_in) > 1:
            return self._row_of_several_boards(racer, clue, guess_number)
        if not clue.guess.isspace():
            return clue_row(clue, self._look)
        if self._rules.marks_each_place:
            coloured = self._look.played_tiles(clue, marks={})
            return GuessRow([Tile("", tile.ink) for tile in coloured], [])
        reply = self._look.draw_reply(clue.reply, len(clue.guess), roomy=False)
        return GuessRow([Tile("", "open")] * len(clue.guess), reply)

    def _row_of_several_boards(self, racer: Racer, clue: Clue, guess_number: int) -> GuessRow:
        """Return a guess's row, with the number of the board that it solved, if any."""
        ink = "miss"
        reply = [gap(1)]
        if guess_number in racer.solved_in:
            ink = "exact"
            board_number = racer.solved_in.index(guess_number) + 1
            reply = [Span(str(board_number), "good")]
        if clue.guess.isspace():
            return GuessRow([Tile("", ink)] * len(clue.guess), reply)
        return GuessRow(self._look.word_tiles(clue.guess, [ink] * len(clue.guess)), reply)

    def _summary(self, racer: Racer, marks: ProgressMarks) -> list[Line]:
        """Return the cells of a racer's row in the table."""
        name = racer_name(racer, LONGEST_NAME)
        status = Span(racer_status(racer) or counted(len(racer.clues), "guess"))
        cells = [[name], [status], marks.latest(racer, roomy=False)]
        return cells + _notes(racer) if self._room.entries else cells


def _snug_table(rows: list[list[Line]], width: int) -> list[Line]:
    """Lay out a table that is no wider than its cells need."""
    column_widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    needed_width = sum(column_widths) + _COLUMN_GAP * len(column_widths)
    return table(rows, min(width, needed_width), _COLUMN_GAP)


def _brief_note(racer: Racer) -> Line:
    """Return a racer's finishing time and cost in one line, for when there is no room for more."""
    line = [] if racer.time is None else [Span(clock_time(racer.time))]
    record = racer.record
    if record and record.help:
        line.append(Span(" with help", "muted"))
    elif record and record.verdicts:
        line += [Span(" cost ", "muted"), Span(cost_text(record))]
    return line


def _notes(racer: Racer) -> list[Line]:
    """Return the lines under a racer's game: their finishing time, their cost and their luck."""
    time = []
    if racer.time is not None:
        time = [Span("time", "muted"), Span(f"{clock_time(racer.time):>6}")]
    return [time, *_cost_and_luck(racer)]


def _cost_and_luck(racer: Racer) -> list[Line]:
    """Return two lines, which are blank until the racer's round has been reviewed."""
    record = racer.record
    if record and record.help:
        return [[Span("with help", "muted")], []]
    figures = cost_and_luck(record) if record else []
    lines = [[Span(figure.label, "muted"), Span(f"{figure.value:>6}")] for figure in figures]
    return lines or blank_lines(2)
