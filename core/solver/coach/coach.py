"""The coach, which rates guesses by the expected number of guesses, with a penalty for a loss.

A guess's cost is how much it raises that expectation above the best guess's. A reply's saving is
how much it lowers the expectation. Hints, reviews and the game shown beside the player's all come
from here, so they never disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Protocol

from core.advice import Advice, Suggestion, Vocabulary
from core.board import Board
from core.coach.families import Family, find_trap
from core.coach.lessons import Judgement
from core.coach.race import RaceJudgement
from core.coach.story import Turn
from core.coach.thresholds import ALL_BUT_CERTAIN, FEW_CANDIDATES
from core.games.race import Race
from core.ledger import LOSS
from core.round import Round
from core.solver.coach.cached_tables import CachedTable, among_the_likely, table_for
from core.solver.coach.several_boards import SeveralBoards
from core.solver.meter import WorkMeter
from core.solver.race.payoffs import payoff_of_finished
from core.solver.race.win_chances import WinChances
from core.solver.tables.sampling import guesses_for_unsampled
from core.solver.tables.split import Splitter

_OPENERS_COMPARED = 3  # to find the best first guess of a large game
_HINTS = 8  # guesses that are shown beside the best
_RANKED_ON_ONE_BOARD = 16  # guesses; a review shows the better half, so few good ones are missed
_RANKED_ON_SEVERAL_BOARDS = 5  # guesses, each of which is far slower to evaluate
_RUNNERS_UP = 2  # guesses that are compared, besides the boards' certain words
_LEAST_RISK_OF_A_TRAP = 0.1  # even with the best play
_EXPECTED_DIGITS = 9  # rounding makes equally good guesses tie on every machine


class Openers(Protocol):
    """A store for the evaluations of first guesses, which are by far the slowest to compute.

    Each value is a pair: the expected number of guesses, and the risk of losing.
    """

    def get(self, key: str, /) -> tuple[float, float] | None: ...
    def __setitem__(self, key: str, expected_and_risk: tuple[float, float], /) -> None: ...


class Coach:
    """Evaluates guesses for hints and reviews.

    In its suggestions, `expected` includes a penalty of `LOSS` guesses for a lost round. In its
    methods, `tries` is the number of guesses left, or None for no limit.
    """

    def __init__(
        self,
        vocabulary: Vocabulary = Vocabulary.EVERYDAY,
        cancelled: Callable[[], bool] | None = None,
        openers: Openers | None = None,
    ) -> None:
        """Make a coach that suggests only the words in `vocabulary`.

        `cancelled` is a function that returns True to stop the work. `openers` is a store that
        keeps the evaluations of first guesses between runs.
        """
        self._vocabulary = vocabulary
        self._meter = WorkMeter(cancelled)
        self._stored_openers: Openers = {} if openers is None else openers
        self._among_likely = lru_cache(maxsize=64)(partial(among_the_likely, vocabulary=vocabulary))
        """A cached function that narrows a board to its likely secrets."""
        self._splitter_for = lru_cache(maxsize=4)(Splitter)
        """A cached function that gives a board's `Splitter`."""
        win_chances = partial(WinChances, vocabulary=vocabulary, meter=self._meter)
        self._win_chances = lru_cache(maxsize=2)(win_chances)
        """A cached function that gives the `WinChances` of a board, its tries and its race."""
        self._several_boards = SeveralBoards(vocabulary, self._meter)
        self._known_advice: dict[tuple[tuple[Board, ...], int | None, Race | None], Advice] = {}
        """The results of `best`, by the boards, the tries left and the race."""

    def best(self, boards: Sequence[Board], tries: int | None, race: Race | None = None) -> Advice:
        """Return advice whose first suggestion is the best guess for the boards.

        In a `race`, that is the guess which is likeliest to win it.
        """
        position = (tuple(boards), tries, race)
        if position not in self._known_advice:
            if race:
                advice = self._advice_for_race(boards[0], tries, race)
            else:
                improving_advice = list(self._advice(boards, tries, alternative_count=0))
                advice = improving_advice[-1]
            self._known_advice[position] = advice
        return self._known_advice[position]

    def advise(
        self, boards: Sequence[Board], tries: int | None, race: Race | None = None
    ) -> Iterator[Advice]:
        """Yield advice with the best guess, and then with more as each is evaluated.

        In a `race` there is only the final advice, as the order of the guesses may change.
        """
        if race:
            yield self.best(boards, tries, race)
        else:
            yield from self._advice(boards, tries, alternative_count=_HINTS)

    def judge(
        self, boards: Sequence[Board], tries: int | None, guess: str, race: Race | None = None
    ) -> Judgement:
        """Compare a guess with the best one, using only what was known before its reply.

        In a `race`, the judgement also has the chances of winning.
        """
        judgement = self._compare(boards, tries, guess, race)
        if judgement.joint and judgement.is_mistake and judgement.joint.passed_over_certain_word:
            return replace(judgement, runner_up=self._best_uncertain_guess(boards, tries))
        if judgement.needs_cost_by_secret:
            return replace(judgement, cost_by_secret=self._cost_by_secret(judgement))
        return judgement

    def good_guesses(
        self, boards: Sequence[Board], tries: int | None, race: Race | None = None
    ) -> list[Judgement]:
        """Judge the best guess and several promising ones, which follow it in no sure order.

        Each costs what `judge` would say, but lacks the evidence for a lesson.
        """
        best = self.best(boards, tries, race).suggestions[0].guess
        others = self._promising_words(boards, tries, race)
        lexicon = boards[0].rules.lexicon
        if self._vocabulary is Vocabulary.EVERYDAY:
            others = [word for word in others if lexicon.is_known(word)]
        else:
            others = [word for word in others if word not in lexicon.offensive]
        guesses = dict.fromkeys([best, *others])
        return [self._compare(boards, tries, guess, race) for guess in guesses]

    def review(self, round: Round, races: Sequence[Race] = ()) -> Iterator[Turn]:
        """Yield a review of each turn of a round: the skill of its guess, and its reply's luck.

        A turn's `saved` is the number of further guesses expected before the reply was seen, less
        the number expected after it. So a lucky reply saves a positive amount.

        For a duel or a match, `races` says how it stood before each guess.
        """
        for row, guess in enumerate(round.guesses):
            before = round.rewound(row)
            after = round.rewound(row + 1)
            race = races[row] if races else None
            judgement = self.judge(before.boards, before.tries_left, guess, race)
            expected_with_players_guess = judgement.coachs_guess.expected + judgement.cost
            expected_before_reply = expected_with_players_guess - 1  # that guess is now spent
            saved = expected_before_reply - self._expected_remaining(after)
            yield Turn(judgement, after.boards, saved, self._trap_entered(after))

    def win_chance(self, round: Round, race: Race) -> float:
        """Return a side's chance of winning its race with the best play. Its round may be over."""
        if round.over:
            return payoff_of_finished(round, race, self._meter)
        return self.best(round.boards, round.tries_left, race).suggestions[0].win_chance or 0

    def play_out(self, round: Round) -> Iterator[Round]:
        """Play a round to its end with the best guesses, and yield it after each one.

        The coach looks only at the boards, and never at the secrets.
        """
        while not round.over:
            round = round.play(self._best_suggestion(round.boards, round.tries_left).guess)
            yield round

    def _compare(
        self, boards: Sequence[Board], tries: int | None, guess: str, race: Race | None
    ) -> Judgement:
        """Return a judgement that has only the values of a guess and of the best one."""
        advice = self.best(boards, tries)
        if len(boards) > 1:
            played = self._several_boards.evaluate(boards, tries, guess)
        else:
            played = self._evaluate(self._among_likely(boards[0]), tries, guess)
        judgement = Judgement(tuple(boards), tries, played, advice.suggestions[0], advice.proved)
        if race:
            return replace(judgement, race=self._judge_in_race(judgement, race))
        return judgement

    def _promising_words(
        self, boards: Sequence[Board], tries: int | None, race: Race | None
    ) -> list[str]:
        """Return the guesses that are worth ranking beside the best, perhaps with repeats."""
        if len(boards) > 1:
            return self._several_boards.promising_words(boards, tries, _RANKED_ON_SEVERAL_BOARDS)
        board = self._among_likely(boards[0])
        words, _proved = self._guesses_to_compare(board, tries, _RANKED_ON_ONE_BOARD)
        if len(board.likely) <= FEW_CANDIDATES:  # a player would think of each of them
            words += board.likely
        if race:
            words += [each.guess for each in self.best(boards, tries, race).suggestions]
        return words

    def _best_suggestion(self, boards: Sequence[Board], tries: int | None) -> Suggestion:
        """Return the `Suggestion` for the best guess on these boards."""
        return self.best(boards, tries).suggestions[0]

    def _best_uncertain_guess(
        self, boards: Sequence[Board], tries: int | None
    ) -> Suggestion | None:
        """Return the best guess that isn't all but sure to win a board, if the hints have one."""
        *_, advice = self._advice(boards, tries, alternative_count=len(boards) + _RUNNERS_UP)
        uncertain = [guess for guess in advice.suggestions if guess.chance < ALL_BUT_CERTAIN]
        return uncertain[0] if uncertain else None

    def _expected_remaining(self, round: Round) -> float:
        """Return the further guesses expected in a round, including any penalty for a loss."""
        if round.won:
            return 0
        if round.tries_left == 0:
            return LOSS  # the penalty for a lost round, counted in guesses
        return self._best_suggestion(round.boards, round.tries_left).expected

    def _advice(
        self, boards: Sequence[Board], tries: int | None, alternative_count: int
    ) -> Iterator[Advice]:
        """Yield better and better advice, which ends with the best guess and some alternatives.

        A round on several boards keeps to one search, even when only one board is left unsolved.
        Its values then agree from each turn to the next.
        """
        if len(boards) > 1:
            return self._several_boards.advise(boards, tries, alternative_count)
        return self._rank(self._among_likely(boards[0]), tries, alternative_count)

    def _cost_by_secret(self, judgement: Judgement) -> dict[str, float]:
        """Divide the cost of a guess on one board among the candidates."""
        board = self._among_likely(judgement.board)
        cached_table = table_for(board, self._vocabulary)
        position = cached_table.position(board, judgement.tries)
        further_guesses = partial(cached_table.values.further_guesses, position, meter=self._meter)
        after_played = further_guesses(judgement.played.guess)
        after_best = further_guesses(judgement.best.guess)
        return {
            word: chance * (after_played.get(word, 0) - after_best.get(word, 0))
            for word, chance in judgement.board.odds
        }

    # Races

    def _advice_for_race(self, board: Board, tries: int | None, race: Race) -> Advice:
        """Return the usual advice and any guesses that suit the race, by the chance of winning."""
        *_, advice = self._advice([board], tries, alternative_count=_HINTS)
        likely_board = self._among_likely(board)
        chances = self._win_chances(likely_board, tries, race)
        by_guess = {suggestion.guess: suggestion for suggestion in advice.suggestions}
        for word in chances.promising_words(_HINTS):
            if word not in by_guess:
                by_guess[word] = self._evaluate(likely_board, tries, word)

        best_first = chances.ranked(list(by_guess.values()))
        # The rival's chances are an estimate, so a proof holds only if the race changes nothing.
        keeps_usual_best = best_first[0].guess == advice.suggestions[0].guess
        return advice._replace(
            suggestions=tuple(best_first[: len(advice.suggestions)]),
            proved=advice.proved and chances.is_exact and keeps_usual_best,
        )

    def _judge_in_race(self, judgement: Judgement, race: Race) -> RaceJudgement:
        """Return the chances of winning with a judged guess, and with the best for the race."""
        chances = self._win_chances(self._among_likely(judgement.board), judgement.tries, race)
        best = self.best(judgement.boards, judgement.tries, race).suggestions[0]
        played_chance = chances.of(judgement.played)
        return RaceJudgement(
            standing=race,
            best=best,
            win_chance=max(best.win_chance or 0, played_chance),
            played_chance=played_chance,
            quickest_chance=chances.of(judgement.coachs_guess),
            chance_if_found_next=chances.if_found_on(turn=1),
        )

    # Traps

    def _trap_entered(self, after: Round) -> Family | None:
        """Return the trap that the player is in after a turn, or None if there is none.

        A trap is a family of similar words, such as _ATCH, that even the best play has a real risk
        of losing to. Only an unfinished round on one board can have a trap.
        """
        if len(after.boards) > 1 or after.over:
            return None
        family = find_trap(after.boards[0], after.tries_left)
        if not family:
            return None
        if self._best_suggestion(after.boards, after.tries_left).risk < _LEAST_RISK_OF_A_TRAP:
            return None
        return family

    # One board

    def _rank(self, board: Board, tries: int | None, alternative_count: int) -> Iterator[Advice]:
        """Yield advice with the best guess, and again as each alternative is evaluated."""
        guesses, is_proved_for_table = self._guesses_to_compare(board, tries, alternative_count)
        sampled = table_for(board, self._vocabulary).table.sampled
        # A table with only a sample of the candidates proves nothing about the whole board.
        proved = is_proved_for_table and not sampled
        suggestions = []
        for guess in guesses:
            suggestions.append(self._evaluate(board, tries, guess))
            suggestions.sort(key=lambda suggestion: suggestion.expected)
            progress = len(suggestions) / len(guesses)
            yield Advice(tuple(suggestions), progress, sampled, proved)

    def _guesses_to_compare(
        self, board: Board, tries: int | None, alternative_count: int
    ) -> tuple[list[str], bool]:
        """Return a list of the best guess and some alternatives, and whether the best is proved.

        The first turn of a large game is too slow to search. It gets a few promising guesses
        instead, in no sure order, whatever `alternative_count` is.
        """
        cached_table = table_for(board, self._vocabulary)
        position = cached_table.position(board, tries)
        is_too_slow_to_search = cached_table.is_large and not board.clues
        if is_too_slow_to_search:
            word_indices = []
            proved = False
            shortlist_size = _OPENERS_COMPARED
        else:
            best = cached_table.values.of(position, self._meter)
            word_indices = [best.guess]
            proved = best.proved
            shortlist_size = alternative_count
        has_several_candidates = len(position.group) > 1
        if shortlist_size and has_several_candidates:
            word_indices += cached_table.values.shortlist(position, shortlist_size, self._meter)
        distinct_indices = dict.fromkeys(word_indices)  # the shortlist may repeat the best guess
        return [cached_table.table.words[index] for index in distinct_indices], proved

    def _evaluate(self, board: Board, tries: int | None, guess: str) -> Suggestion:
        """Evaluate the given guess on one board, and return it as a `Suggestion`.

        Its expected guesses and its risk assume good play afterwards.
        """
        cached_table = table_for(board, self._vocabulary)
        if board.clues:
            position = cached_table.position(board, tries)
            expected, risk = cached_table.values.expected_guesses_and_risk(
                position, guess, self._meter
            )
        else:
            expected, risk = self._evaluate_opener(cached_table, board, tries, guess)

        table = cached_table.table
        expected += guesses_for_unsampled(table.weight_share, len(table.reply_codes))
        split = self._splitter_for(board).split(guess)
        return split.suggestion(guess, round(expected, _EXPECTED_DIGITS), risk)

    def _evaluate_opener(
        self, cached_table: CachedTable, board: Board, tries: int | None, guess: str
    ) -> tuple[float, float]:
        """Return the expected guesses and the risk of a first guess, computing them if need be.

        The table's cache, which is in memory, is tried first. Next is this coach's store, which may
        last between runs. Both are updated if the store didn't have the result.
        """
        key = f"{cached_table.digest} {tries} {guess}"
        stored = self._stored_openers.get(key)
        in_memory = cached_table.openers.get(key)
        expected_and_risk = stored if in_memory is None else in_memory
        if expected_and_risk is None:  # neither cache has it
            position = cached_table.position(board, tries)
            expected_and_risk = cached_table.opener_values.expected_guesses_and_risk(
                position, guess, self._meter
            )
        if expected_and_risk != stored:  # the store lacks the value, or has a different one
            self._stored_openers[key] = expected_and_risk
            cached_table.openers[key] = expected_and_risk
        return expected_and_risk
