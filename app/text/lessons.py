"""The explanation of one guess in a review: what it did, and what a better guess would do.

A guess's cost is the number of extra guesses that it is expected to take, compared with the best
guess. Its lesson is the main reason for that cost. Openers and repeats are explained here, and
every other guess by the module for its kind of position.
"""

from collections.abc import Iterable

from app.text.comparison import GuessComparison
from app.text.count_lessons import count_lesson_text, opener_reason
from app.text.figures import cost_with_unit
from app.text.joint_lessons import joint_lesson_text
from app.text.race import race_lesson_text
from app.text.tile_lessons import SMALL_SLIP, TileLesson, tile_lesson_text
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.phrases import number, spelled_out

_FIRST_RATE = 0.02
"""A good opener that costs less than this is called first-rate."""


def lesson_text(judgement: Judgement, seen: Iterable[str] = ()) -> str:
    """Return a sentence or two on why a reviewed guess was good, or on what was wrong with it.

    The words in `seen` are named however rare they are, since the player has met them. If the
    round has several boards and the text is about one of them, it starts with "Board N: ".
    """
    if judgement.lesson is Lesson.REPEAT:
        return _explain_repeat(GuessComparison(judgement))
    if race_text := race_lesson_text(judgement):
        return race_text
    if judgement.opening:
        return _explain_opener(judgement)
    if judgement.joint:
        return joint_lesson_text(judgement)
    if judgement.counts:
        return count_lesson_text(judgement)
    text = tile_lesson_text(judgement, seen)
    if len(judgement.boards) == 1:
        return text
    return f"Board {judgement.board_number}: {text}"


def played_lesson_text(turn: Turn, seen: Iterable[str]) -> str:
    """Return the lesson of a guess whose reply is known, which gives a lucky win its due."""
    text = lesson_text(turn.judgement, seen)
    is_lucky_win = turn.won and turn.judgement.is_mistake and len(turn.boards) == 1
    return f"It won, with some luck. {text}" if is_lucky_win else text


def _explain_repeat(comparison: GuessComparison) -> str:
    """Return the explanation for a guess that had already been played in this round."""
    row = comparison.board.guesses.index(comparison.judgement.played.guess)
    return f"{comparison.played} was already guess {row + 1}, so it could tell you nothing new."


def _explain_opener(judgement: Judgement) -> str:
    """Return praise for a good first guess, or the reason that a weak one costs guesses."""
    comparison = GuessComparison(judgement)
    if not judgement.is_mistake:
        quality = "first-rate" if judgement.cost < _FIRST_RATE else "good"
        return f"{comparison.played} is a {quality} opener."

    cost = cost_with_unit(judgement.cost)
    lead = f"Opening with {comparison.played} costs {cost} beside {comparison.best}"
    if judgement.chance_on_board(judgement.best) >= ALL_BUT_CERTAIN:
        return f"{lead}, which {comparison.describe_chance(judgement.best)}."
    if judgement.counts:
        return _explain_opener_for_counts(comparison, lead)
    lesson = TileLesson(judgement)
    wasted = judgement.wasted_tiles
    if wasted is None:
        return lesson.no_single_fault()
    if judgement.cost < SMALL_SLIP:
        return f"A fair opener. {lesson.waste(wasted)}"
    return lesson.waste(wasted)


def _explain_opener_for_counts(comparison: GuessComparison, lead: str) -> str:
    """Finish the sentence that `lead` begins, for a game whose replies are only counts."""
    judgement = comparison.judgement
    played = judgement.played
    best = judgement.best

    repeated_symbol = judgement.doubled
    if repeated_symbol:
        copies = played.guess.count(repeated_symbol)
        most_copies_in_best = max(best.guess.count(symbol) for symbol in best.guess)
        if copies > most_copies_in_best:
            places = spelled_out(copies, "place")
            return f"{lead}: it spends {places} on {comparison.rules.name(repeated_symbol)}."
    if judgement.symbols.rare_letters:
        letters = comparison.list_symbols(judgement.symbols.rare_letters, "or")
        return f"{lead}: few {comparison.noun}s have {letters}."
    if reason := opener_reason(judgement):
        return f"{lead}: {reason}."

    if best.largest_group < played.largest_group:
        most_left = f"{best.largest_group:,} {comparison.noun}s"
        return f"{lead}, which leaves {most_left} at worst to its {played.largest_group:,}."
    if best.groups > played.groups:
        return f"{lead}, which makes {number(best.groups)} groups to its {number(played.groups)}."
    candidates = f"{comparison.noun}s"
    return f"{lead}: it splits the {candidates} as finely, but its groups take longer to finish."
