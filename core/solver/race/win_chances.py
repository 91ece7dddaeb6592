"""The coach's chance of winning with any guess, in one position of a duel or a match."""

from collections.abc import Sequence
from itertools import islice

from core.advice import Suggestion, Vocabulary
from core.board import Board
from core.games.race import Race
from core.ledger import LOSS
from core.solver.coach.cached_tables import table_for
from core.solver.meter import WorkMeter
from core.solver.race.payoffs import Chances, around, payoffs
from core.solver.race.search import MOST_CANDIDATES, RaceSearch

_DIGITS = 5  # this drops the search's tiny price on a guess
_NEGLIGIBLE_SHARE = 0.005  # of the chance of winning, which isn't worth a slower guess
_GAMBLES = 2  # candidates of a large position that are compared, in case only a win now will do


class WinChances:
    """Rates guesses by the chance of winning. It sees the race, but not the secret to be found.

    A small position is searched. A large one is far from its end, where the race hardly changes the
    best guess, so a guess's chance there follows from the guesses that it is expected to take.
    """

    def __init__(
        self, board: Board, tries: int | None, race: Race, vocabulary: Vocabulary, meter: WorkMeter
    ) -> None:
        """Prepare to rate guesses on a board that `among_the_likely` has returned."""
        self._board = board
        self._payoffs = payoffs(race, board, tries, meter)
        self._search: RaceSearch | None = None
        if len(board.candidates) <= MOST_CANDIDATES:
            cached_table = table_for(board, vocabulary)
            self._words = cached_table.table.words
            group = cached_table.position(board, tries).group
            self._search = RaceSearch(cached_table.table, group, self._payoffs, meter)

    @property
    def is_exact(self) -> bool:
        """Whether every guess was considered, so that the best is known for the rival's chances."""
        return self._search is not None and self._search.is_exact

    def if_found_on(self, turn: int) -> float:
        """Return the chance of winning if the secret is found on a turn. The next guess's is 0."""
        return self._payoffs[min(turn, len(self._payoffs) - 1)]

    def promising_words(self, count: int) -> list[str]:
        """Return the search's best guess and a few more, or else the likeliest candidates."""
        if self._search is None:
            is_known = self._board.rules.lexicon.is_known
            return list(islice(filter(is_known, self._board.likely), min(count, _GAMBLES)))
        guesses = [self._search.best().guess, *self._search.promising_guesses(count - 1)]
        return [self._words[guess] for guess in dict.fromkeys(guesses)]

    def ranked(self, suggestions: Sequence[Suggestion]) -> list[Suggestion]:
        """Return guesses with their chances of winning, the best first.

        Of those whose chances are as good as the highest, the quickest on average comes first.
        """
        chances = [self.of(suggestion) for suggestion in suggestions]
        good_enough = (1 - _NEGLIGIBLE_SHARE) * max(chances)

        def rank(suggestion: Suggestion) -> tuple[float, float]:
            return -min(suggestion.win_chance or 0, good_enough), suggestion.expected

        rated = zip(suggestions, chances, strict=True)
        return sorted((each._replace(win_chance=chance) for each, chance in rated), key=rank)

    def of(self, suggestion: Suggestion) -> float:
        """Return the chance of winning with a guess that the coach has evaluated."""
        if self._search:
            chance = self._search.payoff(suggestion.guess)
        else:
            by_count = self._estimated_guess_counts(suggestion).items()
            chance = sum(share * self.if_found_on(count - 1) for count, share in by_count)
        return round(max(0.0, chance), _DIGITS)

    def _estimated_guess_counts(self, suggestion: Suggestion) -> Chances:
        """Return the chances of needing each number of guesses, starting with this one."""
        # The second guess can find one candidate for each reply that doesn't win.
        top_chance = self._board.chance(self._board.likely[0])
        losing_replies = suggestion.groups - suggestion.candidate
        at_once = suggestion.chance
        with_second = min(losing_replies * top_chance, 1 - at_once)

        guesses_expected = suggestion.expected - LOSS * suggestion.risk
        later = {count: share for count, share in around(guesses_expected).items() if count > 2}
        scale = (1 - at_once - with_second) / (sum(later.values()) or 1)
        return {1: at_once, 2: with_second} | {
            count: scale * share for count, share in later.items()
        }
