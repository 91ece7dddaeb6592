"""Reviews and insights as printed lines, and the commands that go on from a review."""

from app.plain import lines
from app.plain.activity import Command, Lines
from app.session.coach.insights import review_for_ledger, take_ledger_explanation
from app.session.coach.review import Review
from app.session.history import elsewhere
from app.session.history.newspaper_log import NewspaperLog, TypedGame
from app.session.play.options import for_coach
from app.session.player import Player
from app.session.work import Stop
from app.text.figures import figures_text
from app.text.review_figures import (
    alternatives_text,
    chance_text,
    ledger_text,
    rating_figures,
    turn_figures_text,
)
from app.text.rounds import labelled_boards, likely_left, likely_words_text
from app.text.story import rematch_text
from core import Board, GameError, Record, Setup
from core.coach.story import Turn

_MOST_LISTED = 12
"""The most likely candidates that a review names after a guess. More are only counted."""

_MOST_GROUPS = 12
"""How many of a guess's groups `!split` shows."""

_MOST_RANKED = 4  # guesses, so that they fit a line
_LIKELY_WORDS_IN_A_LINE = 5

_LEDGER_EXPLAINED = (
    "These are in guesses. Par is what the solver expects to take, your decisions may add to that, "
    "and luck is what the replies saved or lost."
)


def review_lines(review: Review, stop: Stop, *, lists_likely: bool = False) -> Lines:
    """Work through a review, and show each turn as it is judged and then the round as a whole.

    With `lists_likely`, each guess comes after every word that was likely then.
    """
    # A review yields each judged guess as a `Turn`, among other reports of its progress.
    turns = (progress for progress in review.run(stop) if isinstance(progress, Turn))
    for row, turn in enumerate(turns):
        yield from review.rivals_guesses_before(row)
        if lists_likely:
            yield from _likely_lines(review, row)
        review.rank(row, stop)
        yield from _turn_lines(review, row, turn)
    yield from review.rivals_guesses_before(len(review.turns))

    # The ledger splits the score into par, decisions and luck. It needs every guess judged.
    if review.ledger:
        yield f"{ledger_text(review.ledger)}."
    if review.summary:
        yield review.summary
    if review.own_secret:
        yield review.about_own_secret
    yield rematch_text(review.solvers_round, review.round)
    if review.crowd:
        yield review.about_crowd


def _turn_lines(review: Review, row: int, turn: Turn) -> Lines:
    """Yield a guess's figures, lesson and alternatives, and then what each board has left."""
    rules = review.round.rules
    guess = review.round.guesses[row]
    yield f"{rules.capital(guess)}: {turn_figures_text(turn)}. {review.explained_turns[row].text}"
    ranking = alternatives_text(review.alternatives(row), guess, _MOST_RANKED)
    if ranking and not turn.judgement.forced:
        yield f"  {ranking}."
    for label, board in labelled_boards(turn.boards):
        if not board.solved:
            clue = lines.clue_text(review.record.setup.game, rules, board.clues[-1])
            yield f"  {label}{clue} {_count_or_list_likely(board)}."


def _likely_lines(review: Review, row: int) -> Lines:
    """Yield every likely word of each unsolved board before a row's guess, with its chance."""
    boards_before = review.round.rewound(row).boards
    for index, (label, board) in enumerate(labelled_boards(boards_before)):
        if board.solved:
            continue
        yield f"{label}{likely_left(board)} before guess {row + 1}:"
        entries = []
        for word, chance, is_secret in review.likely_words(row, index):
            mark = " (the secret)" if is_secret else ""
            entries.append(f"{board.rules.capital(word)} {chance_text(chance)}{mark}")
        for start in range(0, len(entries), _LIKELY_WORDS_IN_A_LINE):
            yield "  " + ", ".join(entries[start : start + _LIKELY_WORDS_IN_A_LINE])


def _count_or_list_likely(board: Board) -> str:
    """Return how many likely candidates are left, with their names if they are few."""
    count = likely_left(board)
    if len(board.likely) > _MOST_LISTED:
        return count
    names = likely_words_text(board, _MOST_LISTED)  # "" if the player would know none of them
    return f"{count}: {names}" if names else count


class ReviewCommands:
    """Shows reviews, and remembers the latest for the commands that follow, such as `!try`."""

    def __init__(self, player: Player, stop: Stop, *, attended: bool) -> None:
        """Set up the commands that follow a review, in the plain text interface.

        `stop` says whether to abandon slow work. `attended` is false if a script is typing.
        """
        self._player = player
        self._stop = stop
        self._attended = attended
        self._latest: Review | None = None
        """The review that was shown last, which the commands act on."""
        self._newspaper = NewspaperLog(player)
        self.commands = {
            "try": Command(self._try_guess, "after a review, judge another guess", "NUMBER GUESS"),
            "split": Command(
                self._show_split, "after a review, what a guess leaves", "NUMBER [GUESS]"
            ),
            "newspaper": Command(
                self._log_newspaper, "log and review today's game", "GUESSES [= ANSWER]"
            ),
            "unlog": Command(self._undo_newspaper, "undo !newspaper"),
            "likely": Command(self._list_likely, "after a review, the words at a guess", "NUMBER"),
            "maths": Command(self._show_ratings, "after a review, skill and luck from 0 to 99"),
            "log": Command(self._log, "after reviewing a game from elsewhere, keep it", "[DAY]"),
        }

    def show(self, review: Review) -> Lines:
        """Show a review, and keep it as the latest."""
        self._latest = review
        return review_lines(review, self._stop)

    def review_record(self, record: Record) -> Lines:
        """Show the review of a finished round."""
        return self.show(Review(self._player, record))

    def review_typed_game(self, setup: Setup, text: str) -> Lines:
        """Review a game typed as its guesses and then, if it was lost, `=` and the secret."""
        guesses, _, secrets = text.partition("=")
        outside_setup = for_coach(setup)  # without the options that choose the secret
        record = elsewhere.typed_game(self._player, outside_setup, guesses, secrets)
        return self.review_record(record)

    def show_ledger(self, record: Record) -> Lines:
        """Yield a finished round's score, split into par, the cost of its decisions, and luck.

        Working that out is slow, so it is skipped if the input comes from a script.
        """
        if not self._attended:  # a script is typing
            return
        score_breakdown = next(review_for_ledger(self._player, record, self._stop), None)
        if score_breakdown is not None:  # a round without any guess has none
            yield f"{ledger_text(score_breakdown)}."
            if take_ledger_explanation(self._player):
                yield _LEDGER_EXPLAINED

    def _require_review(self) -> Review:
        """Return the latest review. Raises `GameError` if there hasn't been one."""
        if self._latest is None:
            raise GameError("That works after !review")
        return self._latest

    # Commands

    def _try_guess(self, text: str) -> Lines:
        """Judge an alternative to one of the reviewed guesses, given a text such as "2 crane"."""
        review = self._require_review()
        row, guess = _read_row_and_guess(review, text)
        judging_job = review.attempt(row, guess)
        for tried in judging_job(self._stop):  # it has just one result
            yield review.about(tried)

    def _show_split(self, text: str) -> Lines:
        """Show how a guess splits the candidates into groups, by the feedback that each gives.

        `text` is the number of a reviewed guess, optionally followed by another guess to try there.
        """
        review = self._require_review()
        rules = review.round.rules
        row, typed = _read_row_and_guess(review, text)
        guess = rules.read(typed) if typed else review.round.guesses[row]

        boards_before = review.round.rewound(row).boards
        for index, (label, board) in enumerate(labelled_boards(boards_before)):
            if board.solved:
                continue
            for group in review.groups(row, guess, index)[:_MOST_GROUPS]:
                reply = rules.name_reply(group.clue.reply)
                yield f"{label}{reply}: {group.size:,}. {lines.words_of_group(group, rules)}"

    def _log_newspaper(self, text: str) -> Lines:
        """Log and review today's newspaper game, typed as its guesses and any `= ANSWER`."""
        guesses, _, answer = text.partition("=")
        game = TypedGame(self._player.today, self._newspaper.usual_mode, guesses, answer)
        logged = self._newspaper.log(game)
        yield f"{logged.message}."
        yield from self.review_record(logged.record)

    def _undo_newspaper(self, _text: str) -> Lines:
        yield f"{self._newspaper.undo()}."

    def _list_likely(self, text: str) -> Lines:
        """List the words that were likely before the reviewed guess whose number is `text`."""
        review = self._require_review()
        row, _guess = _read_row_and_guess(review, text)
        return _likely_lines(review, row)

    def _show_ratings(self, _text: str) -> Lines:
        """Show the skill and luck of each reviewed guess, and then of the round."""
        review = self._require_review()
        for turn in review.turns:
            guess = review.round.rules.capital(turn.played.guess)
            yield f"{guess}: {figures_text(rating_figures(turn.skill, turn.luck))}."
        if review.ratings:
            yield f"The round: {figures_text(review.ratings)}. All are from 0 to 99."

    def _log(self, text: str) -> Lines:
        """Store the reviewed game as played elsewhere, on the day in `text` or else today."""
        day = elsewhere.read_day(text, self._player.today)
        message = elsewhere.log(self._player, self._require_review().record, day)
        yield f"{message}."


def _read_row_and_guess(review: Review, text: str) -> tuple[int, str]:
    """Parse a text such as "2 crane" into a row index (here 1) and a guess, which may be ""."""
    typed_number, _, guess = text.partition(" ")
    number = lines.read_number(typed_number, len(review.round.guesses), "guess")
    return number - 1, guess.strip()
