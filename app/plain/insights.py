"""A player's handicap, habits and opening book, as printed lines."""

from operator import attrgetter

from app.plain.activity import Lines
from app.session.history.statistics import Insights
from app.text import openings
from app.text.habits import (
    example_text,
    habit_advice,
    habit_cost,
    habit_name,
    handicap_sentences,
    left_out,
    training_effect_text,
)
from core.history.openings import FEWEST_ROUNDS_TO_SHOW, OpeningBook, OpeningLine

_EXAMPLES_OF_A_HABIT = 3
_RARE_LINES_PRINTED = 3


def insight_lines(insights: Insights) -> Lines:
    """Show the player's handicap in each game, then each bad habit, and then their opening book."""
    yield from handicap_sentences(insights.recent_handicaps, insights.unanalysed_count)
    if insights.unanalysed_count:
        yield left_out(insights.unanalysed_count)

    for place, habit in enumerate(insights.recent_habits, 1):
        yield f"\n{place}. {habit.game.title()}: {habit_name(habit.lesson)}. {habit_cost(habit)}."
        yield f"   {habit_advice(habit.lesson)}"
        if habit.training_effect:
            yield f"   {training_effect_text(habit)}"
        for slip in habit.examples(_EXAMPLES_OF_A_HABIT):
            yield f"   {example_text(slip)}."

    book = insights.book
    if book and len(book.records) >= FEWEST_ROUNDS_TO_SHOW:
        yield from _book_lines(book)


def _book_lines(book: OpeningBook) -> Lines:
    yield f"\n{openings.book_title(book)}."
    yield f"   {openings.book_cost_text(book)}"
    if progress := openings.progress_text(book):
        yield f"   {progress}"
    if advice := openings.opener_advice(book):
        yield f"   {advice}"
    for line in _lines_worth_printing(book):
        yield f"   {openings.line_text(line)}"


def _lines_worth_printing(book: OpeningBook) -> list[OpeningLine]:
    """Return all the book's lines or, if they seldom come up, only the costliest."""
    if book.keeps_to_an_opener:
        return book.lines
    costliest_first = sorted(book.lines, key=attrgetter("yearly_cost"), reverse=True)
    return costliest_first[:_RARE_LINES_PRINTED]
