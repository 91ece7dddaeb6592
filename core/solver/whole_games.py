"""Playing the game against each of many secrets.

Games that get the same replies make the same guesses, so they are played together, as a tree. One
table usually serves the whole tree. A sampled table can choose only the next guess, and each reply
to that starts a branch with a table of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from core.advice import Solution
from core.board import Board
from core.solver.search.driver import SearchDriver
from core.solver.tables.reply_table import Position

_Path = tuple[str, ...]
"""The guesses of a game, in order."""

# These fractions affect only the progress that is reported.
_FIRST_GUESS_SHARE = 0.8  # of a branch's progress goes to choosing its first guess
_LEAST_OWN_SHARE = 0.1  # of a sampled branch's progress, at least, goes to its one guess


class _Branch(NamedTuple):
    """The games that have had the same guesses and replies so far, and so have the same board."""

    board: Board
    secrets: list[str]
    played: _Path
    progress_share: float
    """The fraction of the whole job's progress that finishing these games accounts for."""


class WholeGames:
    """A job that plays one game against each of many secrets, and collects the guesses made."""

    def __init__(
        self,
        make_driver: Callable[[Board, Sequence[str]], SearchDriver],
        tries: int | None,
        opener: str | None,
        progress: Callable[[float], None],
        *,
        allows_every_word: bool,
    ) -> None:
        """Prepare to have the solver play a whole game against each of many secrets.

        `make_driver` builds the search for a board, given any guesses that its table must include.
        `tries` is the limit on guesses, or None. `opener` fixes the first guess. `progress` is
        called with the fraction done. `allows_every_word` is whether the search may play every
        valid guess, and not only everyday words.
        """
        self._make_driver = make_driver
        self._tries = tries
        self._opener = opener
        self._report_progress = progress
        self._allows_every_word = allows_every_word
        self._paths: dict[str, _Path] = {}
        """The guesses of each finished game, by its secret."""
        self._sampled = False
        """Whether any guess was chosen from only a sample of the words."""
        self._proved = False
        """Whether the search proved that no play does better."""
        self._unavoidable_losses = 0
        """How many of the games any play is known to lose."""
        self._progress_done = 0.0

    def play(self, board: Board, secrets: list[str]) -> Solution:
        """Play from a board against each of these secrets, to the end of every game."""
        waiting = [_Branch(board, secrets, played=(), progress_share=1.0)] if secrets else []
        while waiting:
            waiting += self._play_branch(waiting.pop())
        self._report_progress(1)
        return Solution(
            paths={secret: self._paths[secret] for secret in secrets},
            tries=self._tries,
            sampled=self._sampled,
            proved=self._proved,
            unavoidable=self._unavoidable_losses,
        )

    def _play_branch(self, branch: _Branch) -> list[_Branch]:
        """Play the games of one branch, and return the branches that remain to be played.

        A branch is the games that have had the same guesses and replies so far. They are normally
        played to the end. But if the search's table has room for only a sample of the words, one
        guess is played, and each reply to it becomes a new branch.
        """
        is_start = not branch.played
        fixed_opener = self._opener if is_start else None
        required_guesses = [fixed_opener] if fixed_opener else []
        driver = self._make_driver(branch.board, required_guesses)
        table = driver.table
        position = table.start(self._tries_left(branch))
        opener_column = table.column(fixed_opener) if fixed_opener else None
        # This is how much of the whole job's progress this call accounts for.
        own_share = _share_for_one_guess(branch) if table.sampled else branch.progress_share

        def report(fraction: float) -> None:
            self._report_progress(min(self._progress_done + fraction * own_share, 1))

        def report_first_guess(fraction: float) -> None:
            report(_FIRST_GUESS_SHARE * fraction)

        guess = driver.first_guess(position, opener_column, report_first_guess)
        # A proof counts for nothing if an earlier guess was chosen from only a sample.
        self._proved = driver.proved and not self._sampled
        if is_start:
            self._unavoidable_losses = driver.unavoidable_losses(
                position, opener_column, allows_every_word=self._allows_every_word
            )

        later_branches = []
        if table.sampled:
            self._sampled = True
            share_left = branch.progress_share - own_share
            later_branches = self._play_one_guess(branch, table.words[guess], share_left)
        else:
            share_after_first_guess = 1 - _FIRST_GUESS_SHARE
            for done in self._play_to_the_end(branch, driver, position, guess):
                report(_FIRST_GUESS_SHARE + done * share_after_first_guess)
        self._progress_done += own_share
        return later_branches

    def _tries_left(self, branch: _Branch) -> int | None:
        """Return a branch's tries left, or None if it is to be played without a limit.

        That includes a branch whose tries have run out, since lost games are played to the end too.
        """
        if self._tries is None or self._tries <= len(branch.played):
            return None
        return self._tries - len(branch.played)

    def _play_one_guess(self, branch: _Branch, guess: str, progress_share: float) -> list[_Branch]:
        """Play one guess in a branch, record the games that it wins, and return the new branches.

        There is a new branch for each other reply. `progress_share` is divided among them by their
        numbers of games.
        """
        rules = branch.board.rules
        played = (*branch.played, guess)
        secrets_by_reply = defaultdict(list)
        for secret in branch.secrets:
            if rules.wins(guess, secret):
                self._paths[secret] = played
            else:
                secrets_by_reply[rules.score(guess, secret)].append(secret)

        games_left = sum(map(len, secrets_by_reply.values()))
        branches = []
        for reply, secrets in secrets_by_reply.items():
            board = branch.board.with_clue(guess, reply)
            share = progress_share / games_left * len(secrets)
            branches.append(_Branch(board, secrets, played, share))
        return branches

    def _play_to_the_end(
        self, branch: _Branch, driver: SearchDriver, position: Position, guess: int
    ) -> Iterator[float]:
        """Finish every game of a branch, starting with `guess`, and record each game's guesses.

        This is a generator, which yields the fraction of the games that are finished.
        """
        # In the table, a candidate has the same number as a row (a secret) and a column (a guess).
        row_by_secret = {secret: driver.table.column(secret) for secret in branch.secrets}
        target_rows = set(row_by_secret.values())
        path_by_row = {}
        for row, path in _follow_plans(driver, position, guess, target_rows, branch.played):
            path_by_row[row] = path
            yield len(path_by_row) / len(row_by_secret)
        for secret, row in row_by_secret.items():
            self._paths[secret] = path_by_row[row]


def _share_for_one_guess(branch: _Branch) -> float:
    """Return how much of the whole progress bar to fill for choosing a branch's next guess.

    A branch is the games that have had the same guesses and replies so far. Playing them all to
    the end fills `branch.progress_share` of the bar, and the next guess gets a fraction of that.
    The fewer the games, the larger the fraction, because less work is left after the guess.
    """
    rough_fraction = 0.5 / sqrt(len(branch.secrets))  # a half for 1 game, and a quarter for 4
    return branch.progress_share * max(rough_fraction, _LEAST_OWN_SHARE)


def _with_tries_to_finish(position: Position) -> Position:
    """Give a position more tries if it has none, since a lost game is played to its end too."""
    if position.tries > 0:
        return position
    candidate_count = len(position.group)
    return position._replace(tries=candidate_count)  # enough to guess each candidate in turn


def _follow_plans(
    driver: SearchDriver, position: Position, guess: int, target_rows: set[int], played: _Path
) -> Iterator[tuple[int, _Path]]:
    """Play `guess`, and then the driver's choices, until every target secret is found.

    Yield each target with all the guesses of its game. `played` is the guesses made before `guess`.

    `guess` and `target_rows` are indexes into `driver.table.words`. So is `position.group`, which
    is the secrets that are still possible.
    """
    table = driver.table
    played = (*played, table.words[guess])
    wins_a_game = guess in target_rows and guess in position.group
    if wins_a_game:
        yield guess, played
    for reply, group in table.split(position.group, guess).items():
        if target_rows.isdisjoint(group):  # none of our games gets this reply
            continue
        if len(group) == 1:
            [secret] = group
            yield secret, (*played, table.words[secret])
            continue
        next_position = _with_tries_to_finish(table.after(position, guess, reply, group))
        next_guess = driver.next_guess(next_position)
        yield from _follow_plans(driver, next_position, next_guess, target_rows, played)
