"""Playing the game against each of many secrets.

Games that get the same replies make the same guesses, so they are played together, as a tree. One
table usually serves the whole tree. A sampled table can choose only the next guess, and each reply
to that starts a branch with a table of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from core.advice import Solution
from core.board import Board
from core.solver.search.driver import SearchDriver
from core.solver.tables.reply_table import Position

_Path = tuple[str, ...]
"""The guesses of a game, in order."""

_FIRST_GUESS_SHARE = 0.8  # of a table's progress; following its plans has the rest
_LEAST_OWN_SHARE = 0.1  # of a sampled branch's progress; the branches after it have the rest


class _Branch(NamedTuple):
    """The games that have come to the same board."""

    board: Board
    secrets: list[str]
    played: _Path
    progress_share: float


class WholeGames:
    """One job of playing many games."""

    def __init__(
        self,
        make_driver: Callable[[Board, Sequence[str]], SearchDriver],
        tries: int | None,
        opener: str | None,
        progress: Callable[[float], None],
        *,
        every_word: bool,
    ) -> None:
        """`make_driver` takes a board and any guesses that its table must have.

        `every_word` says whether the drivers' vocabulary has all the guesses.
        """
        self._make_driver = make_driver
        self._tries = tries
        self._opener = opener
        self._progress = progress
        self._every_word = every_word
        self._paths: dict[str, _Path] = {}
        self._sampled = False
        self._proved = False
        self._unavoidable_losses = 0
        self._share_done = 0.0

    def play(self, board: Board, secrets: list[str]) -> Solution:
        """Play from a board against each of these secrets, to the end of every game."""
        waiting = [_Branch(board, secrets, played=(), progress_share=1.0)] if secrets else []
        while waiting:
            waiting += self._play_branch(waiting.pop())
        self._progress(1)
        return Solution(
            paths={secret: self._paths[secret] for secret in secrets},
            tries=self._tries,
            sampled=self._sampled,
            proved=self._proved,
            unavoidable=self._unavoidable_losses,
        )

    def _play_branch(self, branch: _Branch) -> list[_Branch]:
        """Play a branch as far as one table can take it, and return the branches that are left."""
        is_start = not branch.played
        openers = [self._opener] if self._opener and is_start else []
        driver = self._make_driver(branch.board, openers)
        table = driver.table
        position = table.start(self._tries_left(branch))
        opener = table.column(openers[0]) if openers else None
        own_share = _share_for_one_guess(branch) if table.sampled else branch.progress_share

        def report(fraction: float) -> None:
            self._progress(min(self._share_done + fraction * own_share, 1))

        guess = driver.first_guess(position, opener, lambda done: report(_FIRST_GUESS_SHARE * done))
        self._proved = driver.proved and not self._sampled
        if is_start:
            self._unavoidable_losses = driver.unavoidable_losses(
                position, opener, every_word=self._every_word
            )

        later_branches = []
        if table.sampled:
            self._sampled = True
            share_left = branch.progress_share - own_share
            later_branches = self._play_one_guess(branch, table.words[guess], share_left)
        else:
            for done in self._play_to_the_end(branch, driver, position, guess):
                report(_FIRST_GUESS_SHARE + done * (1 - _FIRST_GUESS_SHARE))
        self._share_done += own_share
        return later_branches

    def _tries_left(self, branch: _Branch) -> int | None:
        """Return a branch's tries. A game that has run out of them goes on without a limit."""
        if self._tries is None or self._tries <= len(branch.played):
            return None
        return self._tries - len(branch.played)

    def _play_one_guess(self, branch: _Branch, guess: str, progress_share: float) -> list[_Branch]:
        """Note the games that a guess wins, and return a branch for each other reply."""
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
        """Note the game against each of a branch's secrets, and yield the share of them done."""
        row_by_secret = {secret: driver.table.column(secret) for secret in branch.secrets}
        targets = set(row_by_secret.values())
        path_by_row = {}
        for row, path in _follow_plans(driver, position, guess, targets, branch.played):
            path_by_row[row] = path
            yield len(path_by_row) / len(row_by_secret)
        for secret, row in row_by_secret.items():
            self._paths[secret] = path_by_row[row]


def _share_for_one_guess(branch: _Branch) -> float:
    """Return the progress that a branch's next guess stands for: more if it has few games."""
    fraction = max(_LEAST_OWN_SHARE, 1 / len(branch.secrets) ** 0.5 / 2)
    return float(branch.progress_share * fraction)


def _follow_plans(
    driver: SearchDriver, position: Position, guess: int, targets: set[int], played: _Path
) -> Iterator[tuple[int, _Path]]:
    """Play a guess and all that follow it, and yield each target's row with its whole game."""
    table = driver.table
    played = (*played, table.words[guess])
    if guess in targets and guess in position.group:
        yield guess, played
    for reply, group in table.split(position.group, guess).items():
        if targets.isdisjoint(group):
            continue
        if len(group) == 1:
            [secret] = group
            yield secret, (*played, table.words[secret])
            continue
        after = table.after(position, guess, reply, group)
        if after.tries <= 0:  # a lost game is played to its end all the same
            after = after._replace(tries=len(group))
        yield from _follow_plans(driver, after, driver.next_guess(after), targets, played)
