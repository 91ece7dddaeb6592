"""Advice for several boards: from boards to a search, and from its guesses to suggestions."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isqrt, prod

from core.advice import Advice, Suggestion, Vocabulary
from core.board import Board
from core.errors import GameError
from core.games.rules import Rules
from core.solver.joint.search import MOST_DEALS, JointSearch, JointSettings, RatedGuess
from core.solver.meter import WorkMeter
from core.solver.tables.sampling import guesses_for_unsampled, sample
from core.solver.tables.split import Splitter

_MOST_BYTES_PER_REPLY = 4
_PREVIEW_BYTES = 256 << 10
_FEWEST_ROWS_FOR_A_PREVIEW = 1_000
_ALTERNATIVES = 11
_EARLY_PROGRESS = 0.3
_BEST_GUESS_PROGRESS = 0.8
_DIGITS = 9  # rounding makes equally good guesses tie on every machine
_RISK_DIGITS = 6  # an estimated risk is never quite 0


class JointAdviser:
    """Gives advice on one position, and evaluates any guess there."""

    def __init__(
        self,
        rules: Rules,
        boards: Sequence[Board],
        tries: int | None,
        settings: JointSettings,
        meter: WorkMeter,
    ) -> None:
        """Prepare to search these unsolved boards, with the guesses that `rules` has.

        If the settings' memory has no room for all their candidates, a sample is searched.
        """
        self._boards = boards
        candidates_by_board = _candidates_to_search(boards)
        most_rows = isqrt(settings.memory // _MOST_BYTES_PER_REPLY)  # they are columns too
        samples = _sampled(candidates_by_board, most_rows)
        self._search = JointSearch(rules, samples, tries, settings, meter)

        sizes = [len(words) for words in samples]
        has_every_candidate = sizes == [len(board.candidates) for board in boards]
        # Otherwise two boards might share only some candidates, which the search doesn't allow for.
        have_same_guesses = len({board.guesses for board in boards}) == 1
        self._can_be_exact = has_every_candidate and have_same_guesses
        sampled_share = min(
            size / len(candidates)
            for size, candidates in zip(sizes, candidates_by_board, strict=True)
        )
        reply_count = self._search.reply_count
        self._guesses_for_unsampled = guesses_for_unsampled(sampled_share, reply_count)

    def early_advice(self) -> Iterator[Advice]:
        """Yield better and better advice with one guess each, ending with the best guess."""
        for rated in self._search.early_choices():
            yield self._advice([rated], _EARLY_PROGRESS)
        yield self._advice([self._search.best], _BEST_GUESS_PROGRESS)

    def final_advice(self, alternative_count: int = 0) -> Advice:
        """Return advice with the best guess, and so many of the next best."""
        guesses = [self._search.best]
        if alternative_count:
            guesses += self._search.alternatives(alternative_count)
        return self._advice(guesses, progress=1)

    def evaluate(self, guess: str) -> Suggestion:
        """Return a `Suggestion` for any guess, on the same terms as the advice."""
        return self._suggestion(self._search.rate(guess))

    def _advice(self, guesses: Sequence[RatedGuess], progress: float) -> Advice:
        is_exact = guesses[0].is_exact and self._can_be_exact
        return Advice(
            suggestions=tuple(map(self._suggestion, guesses)),
            progress=progress,
            sampled=not is_exact,
            proved=is_exact and self._search.proved,
        )

    @cached_property
    def _splitters(self) -> list[Splitter]:
        splitter_by_board = {board: Splitter(board) for board in set(self._boards)}
        return [splitter_by_board[board] for board in self._boards]

    def _suggestion(self, rated: RatedGuess) -> Suggestion:
        """Return a guess with its statistics on all the boards. Its `chance` is of winning any."""
        splits = [splitter.split(rated.word) for splitter in self._splitters]
        return Suggestion(
            guess=rated.word,
            expected=round(rated.expected + self._guesses_for_unsampled, _DIGITS),
            risk=round(rated.risk, _DIGITS if rated.is_exact else _RISK_DIGITS),
            information=sum(split.information for split in splits),
            groups=max(split.groups for split in splits),
            largest_group=max(split.largest_group for split in splits),
            chance=1 - prod(1 - split.chance for split in splits),
        )


def preview(
    rules: Rules,
    boards: Sequence[Board],
    tries: int | None,
    settings: JointSettings,
    meter: WorkMeter,
) -> Iterator[Advice]:
    """Yield quick advice from a small sample, if the boards are large enough to need it."""
    if sum(len(board.likely) for board in set(boards)) >= _FEWEST_ROWS_FOR_A_PREVIEW:
        with_small_table = settings._replace(memory=_PREVIEW_BYTES)
        first_advice = next(
            JointAdviser(rules, boards, tries, with_small_table, meter).early_advice()
        )
        yield first_advice._replace(progress=0)


def advise_several(
    boards: Sequence[Board],
    tries: int | None,
    settings: JointSettings,
    meter: WorkMeter,
    including: Sequence[str],
    *,
    glance: bool,
) -> Iterator[Advice]:
    """Yield the solver's better and better advice for several unsolved boards.

    With `glance`, a large position first gets a quick answer from a small sample. The guesses in
    `including` are added to the final advice, however poor they are.
    """
    rules = boards[0].rules
    if glance:
        yield from preview(rules, boards, tries, settings, meter)

    adviser = JointAdviser(rules, boards, tries, settings, meter)
    yield from adviser.early_advice()
    advice = adviser.final_advice(_ALTERNATIVES)
    advice = with_any_safer_word(advice, boards, tries, settings, meter)
    listed = {suggestion.guess for suggestion in advice.suggestions}
    included = [adviser.evaluate(guess) for guess in including if guess not in listed]
    yield advice._replace(suggestions=(*advice.suggestions, *included))


def with_any_safer_word(
    advice: Advice,
    boards: Sequence[Board],
    tries: int | None,
    settings: JointSettings,
    meter: WorkMeter,
) -> Advice:
    """Return advice among everyday words with a rare word first, if that is known to be safer."""
    best = advice.suggestions[0]
    may_lose = not advice.sampled and best.risk > 0
    if settings.vocabulary is Vocabulary.ALL or not may_lose:
        return advice
    any_word = settings._replace(vocabulary=Vocabulary.ALL)
    wider_advice = JointAdviser(boards[0].rules, boards, tries, any_word, meter).final_advice()
    [safest] = wider_advice.suggestions
    if wider_advice.sampled or safest.risk >= best.risk:
        return advice
    others = [other for other in advice.suggestions if other.guess != safest.guess]
    return wider_advice._replace(suggestions=(safest, *others))


def require_provable(boards: Sequence[Board]) -> None:
    """Raise `GameError` if the boards have too many candidates for a proof."""
    deal_count = _deal_count(boards)
    if deal_count > MOST_DEALS:
        raise GameError(
            f"These boards have {deal_count:,} combinations of candidates, "
            f"and a proof takes {MOST_DEALS:,} at most"
        )


def _deal_count(boards: Sequence[Board]) -> int:
    return prod(len(board.candidates) for board in boards)


def _candidates_to_search(boards: Sequence[Board]) -> list[Sequence[str]]:
    """Return each board's candidates, or only its likely ones if all are too many to search."""
    if _deal_count(boards) <= MOST_DEALS:
        return [board.candidates for board in boards]
    return [board.likely for board in boards]


def _sampled(candidates_by_board: list[Sequence[str]], most_rows: int) -> list[Sequence[str]]:
    """Return each board's candidates, or samples of them if over `most_rows` are different."""
    different_boards = {tuple(words) for words in candidates_by_board}  # twins share their rows
    if sum(map(len, different_boards)) <= most_rows:
        return candidates_by_board
    size = most_rows // len(different_boards)
    return [sample(words, size) if len(words) > size else words for words in candidates_by_board]
