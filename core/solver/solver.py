"""The solver as its users see it: advice for a board, and whole games, under any strategy.

It turns a board into a table of numbers, hands that to the search, and turns the search's columns
and costs back into words and statistics. Nothing is kept from one question to the next.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from math import log2

from core.advice import (
    Advice,
    Checkpoint,
    Effort,
    Placing,
    Placings,
    Solution,
    Strategy,
    Suggestion,
    Vocabulary,
)
from core.board import Board
from core.errors import GameError
from core.games.rules import Rules
from core.round import Round
from core.solver.exact.guess_coster import TableRecipe, Workers
from core.solver.joint.advice import advise_several, require_provable
from core.solver.joint.player import JointPlayer
from core.solver.joint.search import NOT_LOSING_FIRST, TABLE_BYTES, JointSettings
from core.solver.meter import WorkMeter
from core.solver.search.branch_and_bound import GuessCost
from core.solver.search.driver import SearchDriver
from core.solver.search.opener_ranking import OpenerRanking, RankedGuess
from core.solver.tables.reply_table import ReplyTable, table_fits
from core.solver.tables.split import Split, Splitter
from core.solver.whole_games import WholeGames
from core.words.letters import capital

MOST_PROVED = 6_000
"""The most candidates for which a proof is attempted."""
MOST_GAMES = 50_000
"""The most games in one go, which is more than any built-in list has words of one length."""

_PREVIEW_CANDIDATES = 100  # the size of the sample that a first, quick answer is based on
_MOST_CANDIDATES_WITHOUT_PREVIEW = 2 * _PREVIEW_CANDIDATES  # a sample would save too little
_BYTES_PER_MB = 1 << 20
_TOTAL_DIGITS = 2
_LOST_DIGITS = 9  # enough to remove floating-point error, and keep a very unlikely loss
_QUICK_SAMPLE_BYTES = 12 << 20

_SplitBy = Callable[[str], Split]
"""A function that takes a guess, and returns how it divides one board's candidates."""


@dataclass(frozen=True)
class Solver:
    """A way of choosing guesses. The same question always gets the same answer.

    In its methods, `tries` is the number of guesses left, or None for no limit.
    """

    strategy: Strategy = Strategy.SEARCH
    effort: Effort = Effort.NORMAL
    memory: int = 192 << 20
    """The most bytes for a table of replies. A larger problem is sampled."""
    cancelled: Callable[[], bool] | None = None
    """A function, called every few milliseconds. If it returns True, `Cancelled` is raised."""
    vocabulary: Vocabulary = Vocabulary.ALL

    def __post_init__(self) -> None:
        """Accept the strategy, the effort and the vocabulary as strings too."""
        object.__setattr__(self, "strategy", Strategy(self.strategy))
        object.__setattr__(self, "effort", Effort(self.effort))
        object.__setattr__(self, "vocabulary", Vocabulary(self.vocabulary))

    def suggest(
        self,
        board: Board | Sequence[Board],
        tries: int | None = None,
        *,
        including: Sequence[str] = (),
    ) -> Advice:
        """Return the best guesses for one or several boards. This is the final result of `advise`.

        `including` lists guesses to be evaluated too, however poor they are.
        """
        *_, advice = self.advise(board, tries, including=including, glance=False)
        return advice

    def advise(
        self,
        board: Board | Sequence[Board],
        tries: int | None = None,
        *,
        including: Sequence[str] = (),
        glance: bool = True,
    ) -> Iterator[Advice]:
        """Yield better and better advice for a board, or for several boards played together.

        With `glance`, a large position first gets a quick answer from a small sample. The guesses
        in `including` are evaluated however poor they are. If no board needs a guess, the only
        advice is empty. Raises `GameError` at once if the effort is exact and a proof isn't
        possible.
        """
        given = [board] if isinstance(board, Board) else board
        boards = [board for board in given if _needs_a_guess(board, tries)]
        meter = WorkMeter(self.cancelled)
        if not boards:
            yield Advice(suggestions=(), progress=1, sampled=False)
        elif len(boards) == 1:
            yield from self._advise_one(boards[0], tries, including, meter, glance=glance)
        else:
            if self._must_prove:
                require_provable(boards)
            settings = self._joint_settings
            yield from advise_several(boards, tries, settings, meter, including, glance=glance)

    def play_out(self, round: Round) -> Iterator[tuple[Suggestion, Round]]:
        """Play a round to its end, and yield each chosen guess with the round after it.

        The solver looks only at the boards, and never at the secrets.
        """
        while not round.over:
            choice = self.suggest(round.boards, round.tries_left).suggestions[0]
            round = round.play(choice.guess)
            yield choice, round

    def solve(
        self,
        board: Board,
        tries: int | None = None,
        *,
        secrets: Sequence[str] | None = None,
        opener: str | None = None,
        progress: Callable[[float], None] = lambda share: None,
    ) -> Solution:
        """Play one game against each of the `secrets`, or against every candidate by default.

        The solver's choices depend only on the replies, and never on the secret. `opener` fixes the
        first guess, and `progress` is called with the fraction done. A game that runs out of tries
        is still played until its secret is found.

        Raises `GameError` at once for more than `MOST_GAMES` secrets, for a secret that isn't a
        candidate, or for a proof that is too large.
        """
        if secrets is None:
            secrets = board.candidates
        _require_playable(board, len(secrets), set(secrets))
        has_games_to_play = len(secrets) > 0  # with none, there is nothing to prove
        if has_games_to_play and self._must_prove:
            self._require_provable(board)
        secrets = list(dict.fromkeys(secrets))  # without repeats

        make_driver = partial(self._build_driver, WorkMeter(self.cancelled))
        allows_every_word = self.vocabulary is Vocabulary.ALL
        games = WholeGames(
            make_driver, tries, opener, progress, allows_every_word=allows_every_word
        )
        return games.play(board, secrets)

    def solve_deals(
        self,
        rules: Rules,
        deals: Sequence[Sequence[str]],
        tries: int | None = None,
        *,
        opener: str | None = None,
        progress: Callable[[float], None] = lambda share: None,
    ) -> list[tuple[str, ...]]:
        """Play a game for each deal, which is a secret for each board, and return their guesses.

        This is `solve` for any number of boards, and takes the same options.
        """
        if all(len(secrets) == 1 for secrets in deals):
            secrets = [secret for [secret] in deals]
            paths = self.solve(
                Board(rules), tries, secrets=secrets, opener=opener, progress=progress
            ).paths
            return [paths[secret] for secret in secrets]

        _require_playable(Board(rules), len(deals), set(chain(*deals)))
        player = JointPlayer(self._joint_settings, WorkMeter(self.cancelled), tries, opener)
        games = []
        for deal in deals:
            games.append(player.play(rules, deal))
            progress(len(games) / len(deals))
        return games

    def rank_by_games(
        self,
        board: Board,
        tries: int | None = None,
        top: int = 6,
        *,
        workers: Workers | None = None,
        resume: Checkpoint | None = None,
    ) -> Generator[Placings, None, None]:
        """Yield better and better rankings of the `top` guesses, by searching their whole games.

        A guess is rated by the games that begin with it: one against each candidate, continued with
        the best play that is found.

        At the exact effort the ranking is proved. `workers` can then share the work among
        processes, and `resume` continues from an earlier ranking's checkpoint. Raises `GameError`
        at once if the proof is too large, or the checkpoint is of another problem.
        """
        if not _needs_a_guess(board, tries):
            yield Placings(best=(), progress=1, sampled=False)
            return
        is_exact = self.effort is Effort.EXACT
        if is_exact:
            self._require_provable(board)
        meter = WorkMeter(self.cancelled)
        split_by = cache(Splitter(board).split)
        table = self._build_table(meter, board)
        ranking = OpenerRanking(table, meter, tries, top, self.effort)
        if is_exact:
            # From the recipe, each worker process builds its own copy of the table.
            recipe = TableRecipe(board, tries, self.memory, self.vocabulary)
            steps = ranking.prove(recipe, workers, resume)
        else:
            # If the table is small enough, an estimate also proves as much as its budget allows.
            provable = not table.sampled and len(board.candidates) <= MOST_PROVED
            steps = ranking.estimate(provable=provable)

        # This is cached because the leading guesses hardly change from one step to the next.
        placing_for = cache(partial(_make_placing, table, split_by, len(board.candidates)))
        for progress in steps:
            yield Placings(
                best=tuple(map(placing_for, ranking.leaders())),
                progress=progress,
                sampled=table.sampled,
                proved=not ranking.unsettled,
                checkpoint=ranking.checkpoint() if is_exact else None,
                unsettled=ranking.unsettled,
            )

    def advise_by_games(
        self, board: Board, tries: int | None = None, top: int = 6
    ) -> Iterator[Advice]:
        """Yield better and better advice, which rates each guess by searching its whole games.

        This is `rank_by_games` in the form of `Advice`. An empty ranking is yielded only if it is
        the final one.
        """
        for placings in self.rank_by_games(board, tries, top):
            is_final = placings.progress == 1
            if placings.best or is_final:
                yield placings.advice

    def _advise_one(
        self,
        board: Board,
        tries: int | None,
        including: Sequence[str],
        meter: WorkMeter,
        *,
        glance: bool,
    ) -> Iterator[Advice]:
        """Yield better and better advice for a single board.

        With `glance`, a large position first gets a quick preview, from a small sample of its
        candidates. The guesses in `including` are evaluated however poor they are.
        """
        if self._must_prove:
            self._require_provable(board)
        split_by = cache(Splitter(board).split)
        meter.tick(len(board.candidates))
        if glance and len(board.candidates) > _MOST_CANDIDATES_WITHOUT_PREVIEW:
            driver = self._build_driver(meter, board, including, most_rows=_PREVIEW_CANDIDATES)
            for advice in _advice_from(driver, tries, including, split_by, glance=True):
                preview_is_complete = advice.progress == 1
                if preview_is_complete:
                    yield advice._replace(progress=0)  # the full search hasn't begun yet
        driver = self._build_driver(meter, board, including)
        yield from _advice_from(driver, tries, including, split_by, glance=False)

    @property
    def _joint_settings(self) -> JointSettings:
        memory = min(self.memory, TABLE_BYTES)
        return JointSettings(self.vocabulary, self.effort, NOT_LOSING_FIRST, self.strategy, memory)

    @property
    def _must_prove(self) -> bool:
        """Whether the settings demand a proof that the chosen guesses are the best."""
        return self.effort is Effort.EXACT and self.strategy is Strategy.SEARCH

    def _require_provable(self, board: Board) -> None:
        """Raise `GameError` if a board is too large for a proof."""
        candidates = len(board.candidates)
        guesses = len(board.rules.lexicon.guesses)
        if candidates > MOST_PROVED or not table_fits(board, self.memory):
            raise GameError(
                f"{candidates:,} candidates and {guesses:,} guesses are too many for a proof, "
                f"which takes {MOST_PROVED:,} candidates at most, "
                f"and {self.memory // _BYTES_PER_MB} MB of replies"
            )

    def _build_table(
        self,
        meter: WorkMeter,
        board: Board,
        extra: Sequence[str] = (),
        most_rows: int | None = None,
        *,
        drop_duplicates: bool = False,
    ) -> ReplyTable:
        """Build the table of replies for a board, using a sample if it would exceed `memory`.

        The `extra` guesses are sure to be in it, and `most_rows` limits the number of candidates.
        With `drop_duplicates`, guesses that get the same replies as an earlier one may be left out.
        """
        memory = self.memory
        if self.effort is Effort.QUICK and not table_fits(board, memory):
            memory = min(memory, _QUICK_SAMPLE_BYTES)  # the advice is an estimate either way
        return ReplyTable(
            board,
            meter,
            memory,
            most_rows=most_rows,
            extra=extra,
            vocabulary=self.vocabulary,
            drop_duplicates=drop_duplicates,
        )

    def _build_driver(
        self, meter: WorkMeter, board: Board, extra: Sequence[str], most_rows: int | None = None
    ) -> SearchDriver:
        """Build a table of replies for a board, and return a `SearchDriver` that works on it.

        The `extra` guesses are sure to be in the table, and `most_rows` limits its candidates.
        """
        is_search = self.strategy is Strategy.SEARCH
        table = self._build_table(meter, board, extra, most_rows, drop_duplicates=is_search)
        # A thorough driver works harder at proving the best guess. That is worth it when there are
        # extra guesses, since they are to be compared with the best.
        thorough = bool(extra) or self.effort is Effort.MAX
        return SearchDriver(table, meter, self.strategy, self.effort, thorough=thorough)


def _require_playable(board: Board, game_count: int, secrets: set[str]) -> None:
    """Raise `GameError` for too many games, or for a secret that isn't a candidate."""
    if game_count > MOST_GAMES:
        raise GameError(f"That is {game_count:,} games; the most in one go is {MOST_GAMES:,}")
    impossible = secrets.difference(board.candidates)
    if impossible:
        raise GameError(f"{capital(min(impossible))} can't be the secret here")


def _needs_a_guess(board: Board, tries: int | None) -> bool:
    """Whether a board is unsolved, has a candidate, and has a try left."""
    has_a_try = tries is None or tries >= 1
    return has_a_try and not board.solved and bool(board.candidates)


def _advice_from(
    driver: SearchDriver,
    tries: int | None,
    including: Sequence[str],
    split_by: _SplitBy,
    *,
    glance: bool,
) -> Iterator[Advice]:
    """Run a driver's search, and yield each ranking that isn't empty as `Advice`.

    The driver knows guesses by their columns in its table, and these are turned back into words.
    The guesses in `including` are ranked however poor they are. With `glance`, the search is brief.
    """
    table = driver.table
    # Anagrams may share a column, which then has the name of only one of them. A guess in
    # `including` must be reported under its own name.
    asked_by_column = {table.column(guess): guess for guess in including}
    # This is cached because most guesses keep their costs from one ranking to the next.
    suggestion_for = cache(partial(_make_suggestion, table, split_by))
    for progress, costs in driver.rank(table.start(tries), list(asked_by_column), glance=glance):
        suggestions = []
        for column, cost in costs.items():
            guess = asked_by_column.get(column, table.words[column])
            suggestions.append(suggestion_for(guess, cost))
        if suggestions:
            yield Advice(tuple(suggestions), progress, table.sampled, driver.proved)


def _make_suggestion(
    table: ReplyTable, split_by: _SplitBy, guess: str, cost: GuessCost
) -> Suggestion:
    """Return a guess as a `Suggestion`, turning its totals over all candidates into averages."""
    split = split_by(guess)
    expected_in_table = cost.guesses / cost.weight

    # A table that holds only a sample understates the guesses needed. A quarter of the candidates,
    # say, is two bits of information short. So add the guesses that it would take to gain those
    # bits, at this guess's own rate.
    unsampled_bits = -log2(table.weight_share)
    bits_per_guess = max(split.information, 1)  # a useless guess mustn't make this divide by 0
    expected = expected_in_table + unsampled_bits / bits_per_guess
    return split.suggestion(guess, expected, risk=cost.lost / cost.weight)


def _make_placing(
    table: ReplyTable, split_by: _SplitBy, game_count: int, ranked: RankedGuess
) -> Placing:
    """Return a ranked guess as a `Placing`, with its total guesses and losses over all games."""
    word = table.words[ranked.guess]  # the search knows a guess by its column in the table
    suggestion = _make_suggestion(table, split_by, word, ranked.cost)
    total = round(game_count * suggestion.expected, _TOTAL_DIGITS)
    lost = round(game_count * suggestion.risk, _LOST_DIGITS)
    return Placing(suggestion, total, lost, proved=ranked.exact)
