"""The assistant in the line mode: the player types in the clues of a game played elsewhere."""

from functools import partial
from string import punctuation

from app.plain import lines
from app.plain.activity import Command, Lines, Prompt
from app.plain.reviewing import ReviewCommands
from app.session.coach.assistant import Assistant
from app.session.coach.finder import Finder
from app.session.coach.hints import Hints
from app.session.coach.shares import OtherBoardCount, looks_like_share
from app.session.player import Player
from app.session.work import Stop
from app.text.games import wording_for
from app.text.repairs import correction_text, diagnosis, nothing_fits
from app.text.rounds import game_name, labelled_boards
from core import Setup
from core.coach.corrections import Correction, Repairs
from core.games.squares import HEADING
from core.phrases import counted

_MOST_CORRECTIONS = 5
"""How many corrections are offered when no secret fits the clues."""

_SHARE_NOTED = "Noted. After the squares, type each word in turn."


class AssistantActivity:
    """An activity that takes the clues of a game played elsewhere, and advises on request."""

    def __init__(self, player: Player, setup: Setup, reviews: ReviewCommands, stop: Stop) -> None:
        """Start assisting with a game of this set-up, and list the `!` commands on offer.

        `reviews` shows the review of a finished game. Slow work ends when `stop()` returns True.
        """
        self._player = player
        self._reviews = reviews
        self._stop = stop
        self._open(setup)
        commands = {
            "hint": Command(self._hint, "the next step of a hint"),
            "openers": Command(self._rank_openers, "the best first guesses, by their whole games"),
            "list": Command(self._list_candidates, "the candidates", "[all]"),
            "board": Command(
                self._show_board, "the clues so far, or one board's letters", "[NUMBER]"
            ),
            "undo": Command(self._undo, "remove the last row, or another", "[ROW]"),
            "fix": Command(self._fix, "take one of the corrections offered", "[NUMBER]"),
            "clear": Command(self._clear, "remove every row"),
            "review": Command(self._review, "once it is finished, how good each guess was"),
            "log": Command(self._log, "once it is finished, add it to your statistics"),
        }
        self.commands = {
            name: command._replace(run=partial(self._run_after_share, command))
            for name, command in commands.items()
        }

    def _run_after_share(self, command: Command, arguments: str) -> Lines:
        """Run a command, once any share text that was pasted before it has been entered."""
        if self._share_lines:
            yield from self._take_share()
        yield from command.run(arguments)

    def _open(self, setup: Setup) -> None:
        """Turn to the saved rows of a game with this set-up."""
        self.setup = setup
        self._assistant = Assistant(self._player, setup)
        self._hints = Hints(self._assistant)
        self._offered_corrections: list[Correction] = []
        self._share_lines: list[str] = []
        """The lines so far of a share text for several boards, which can only be read whole."""

    @property
    def finder(self) -> Finder:
        return self._assistant.finder

    @property
    def prompt(self) -> Prompt:
        """The request for a guess, its feedback, a lost game's secret or, at last, a command."""
        assistant = self._assistant
        if guess := assistant.guess_awaiting_feedback:
            return Prompt(f"Feedback on {assistant.rules.capital(guess)}: ")
        if assistant.solved or assistant.knows_secrets:
            return Prompt("Command: ")
        if assistant.finished:  # it ran out of tries
            return Prompt("The answer was: ")
        return Prompt(f"Your guess {len(assistant.rows) + 1}: ")

    def introduce(self) -> Lines:
        """Explain how to type in this game's guesses and feedback."""
        how_to_type = wording_for(self.setup.game, self._assistant.rules).how_to_type_feedback
        yield f"\nThe assistant: {game_name(self.setup)}."
        yield f"Type each guess that you played, then its feedback: {how_to_type}."
        if self.setup.boards > 1:
            yield "Give each board's feedback, with / between. A solved board's is left empty."
        yield "Nothing is given away until you ask for !hint or !list."

    def begin(self) -> Lines:
        return self._show_clues()

    def answer(self, text: str) -> Lines:
        """Pass a typed line to the assistant, and yield any new clues and the game's status.

        The line may be a guess, its feedback, whole clues, or the secret of a lost game. It may
        also be part of a pasted Wordle result, which is only acknowledged.
        """
        if self._belongs_to_share(text):
            if not self._share_lines:
                yield _SHARE_NOTED
            self._share_lines.append(text)
            return
        if not text:
            return
        if self._share_lines:
            yield from self._take_share()

        assistant = self._assistant
        rows_before = len(assistant.rows)
        reveals_secret = assistant.finished  # once a game is lost, only its secret can be typed
        added_rows = assistant.tell(text)
        # A lone guess is all letters or digits. The lines of a pasted Wordle result, which are its
        # heading and its rows of squares, are not.
        is_line_of_shared_result = not text.isalnum()
        if added_rows or reveals_secret:
            yield from self._read_back_clues(rows_before)
            yield from self._show_status()
        elif is_line_of_shared_result:
            yield _SHARE_NOTED

    def _belongs_to_share(self, line: str) -> bool:
        """Whether a line begins or continues a share text for several boards. A guess ends one."""
        if self._share_lines:
            is_guess = line.strip(punctuation).isalnum() or self._assistant.is_whole_clue(line)
            return not is_guess
        if self.setup.boards == 1 and HEADING.search(line):
            return False  # one board's rows are entered as they come
        return looks_like_share(line)

    def _take_share(self) -> Lines:
        """Enter the share text that was pasted, on as many boards as it has."""
        share_text = "\n".join(self._share_lines)
        self._share_lines = []
        try:
            self._assistant.enter_clues(share_text)
        except OtherBoardCount as other:
            self._open(self._assistant.with_boards(other.boards))
            yield f"The assistant now has {counted(other.boards, 'board')}, as that game does."
            self._assistant.enter_clues(share_text)

    def _read_back_clues(self, first_row: int) -> Lines:
        """Yield a line for each clue of each board, from the row with this index onwards."""
        for label, board in labelled_boards(self._assistant.boards):
            for clue in board.clues[first_row:]:
                yield label + lines.clue_text(self.setup.game, board.rules, clue)

    def _show_clues(self) -> Lines:
        """Show all the clues so far, and where the game stands."""
        yield from lines.guesses_so_far(self.setup.game, self._assistant.boards, "You guessed")
        yield from self._show_status()

    def _show_status(self) -> Lines:
        """Yield the game's status: suggested corrections, the remaining candidates or the result.

        This also discards any guess that is still waiting for its feedback.
        """
        assistant = self._assistant
        assistant.guess_awaiting_feedback = ""
        self._offered_corrections = []

        # This search yields one result if the clues contradict each other, and otherwise nothing.
        repairs = next(assistant.repairs(self._stop), None)
        if repairs is not None:  # no secret fits the clues
            yield from self._offer_corrections(repairs)
        elif not assistant.finished:
            yield from lines.what_is_left(assistant.boards)
        elif assistant.knows_secrets:
            guesses = counted(len(assistant.rows), "guess")
            result = f"Solved in {guesses}" if assistant.solved else "Lost"
            yield f"{result}. !review reviews it, !log logs it, and !clear starts another."
        else:
            yield "Out of tries. Type the answer, to review this game or log it."

    def _offer_corrections(self, repairs: Repairs) -> Lines:
        """Say that no secret fits the clues, and number the likeliest corrections for `!fix`."""
        self._offered_corrections = repairs.corrections[:_MOST_CORRECTIONS]
        yield f"{nothing_fits(self._assistant.boards, repairs.board)}. {diagnosis(repairs).text}"
        for number, correction in enumerate(self._offered_corrections, 1):
            yield f"!fix {number} takes {correction_text(repairs.board, correction)}."

    # Commands

    def _show_board(self, text: str) -> Lines:
        """Show all the clues so far, or only the board whose number is typed."""
        if not text:
            return self._show_clues()
        return lines.one_board(self.setup.game, self._assistant.boards, text)

    def _hint(self, _: str) -> Lines:
        """Show the next hint of this turn. Each is more revealing than the one before."""
        return lines.hint(self._hints.next_hint(), self._assistant.boards, self._stop)

    def _rank_openers(self, _: str) -> Lines:
        """Show the best first guesses, and record that as taking the strongest hint."""
        empty_position = self._assistant.opening
        self._hints.skip_to_strongest()
        yield "Searching whole games, which may take a minute."
        yield from lines.hint(empty_position.ranking, empty_position.boards, self._stop)

    def _list_candidates(self, text: str) -> Lines:
        """List the candidates, which counts as help. With "all", a long list isn't cut short."""
        boards = self._assistant.see_candidates()
        return lines.list_candidates(boards, in_full=text.lower() == "all")

    def _undo(self, text: str) -> Lines:
        """Remove the row whose number is typed, and show the board.

        Without a number, this discards a guess that awaits its feedback, or else the last row.
        """
        if self._assistant.guess_awaiting_feedback and not text:
            self._assistant.guess_awaiting_feedback = ""
            return self._show_clues()
        row_count = len(self._assistant.rows)
        number_of_last_row = str(row_count)
        number = lines.read_number(text or number_of_last_row, row_count, "row")
        self._assistant.delete_row(number - 1)
        return self._show_clues()

    def _fix(self, text: str) -> Lines:
        """Apply the correction that was offered with this number, or by default the first."""
        number = lines.read_number(text or "1", len(self._offered_corrections), "correction")
        self._assistant.correct(self._offered_corrections[number - 1])
        return self._show_clues()

    def _clear(self, _: str) -> Lines:
        """Remove every row, to start on another game."""
        self._assistant.clear()
        self._share_lines = []
        return self._show_status()

    def _review(self, _: str) -> Lines:
        """Review the finished game."""
        return self._reviews.show(self._assistant.review())

    def _log(self, _: str) -> Lines:
        """Add the finished game to the player's statistics."""
        self._assistant.log()
        yield "Logged in your statistics, under “played elsewhere”."
