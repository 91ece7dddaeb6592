"""The figures of a review, for one guess and for the whole round."""

from app.text.figures import Figure, figures_text, guess_cost_text, signed
from app.text.rounds import likely_words_text
from core import Board
from core.coach.alternatives import Alternative, leading
from core.coach.grades import Grade
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.ledger import Ledger
from core.phrases import counted, percent

_MOST_NAMED = 10  # words, which then fit in two lines
_LEAST_CHANCE_WITH_ONE_DECIMAL = 0.001
_LEAST_CHANCE_WITH_TWO_DECIMALS = 0.00005  # a smaller one would be rounded to nothing


def ledger_text(ledger: Ledger) -> str:
    """Return an equation that explains a round's score, in guesses.

    For example: "Par 3.50 + 0.30 for decisions + 0.20 for bad luck = 4". `ledger` holds those
    numbers. Par is the score to expect with the coach's play.
    """
    if ledger.saved > 0:  # the guesses that luck saved
        luck = f"− {ledger.saved:.2f} for good luck"
    else:
        luck = f"+ {abs(ledger.saved):.2f} for bad luck"

    # A round that was played to its end scores a whole number of guesses.
    is_whole = round(ledger.score, 2) == round(ledger.score)
    score = f"{ledger.score:.0f}" if is_whole else f"{ledger.score:.2f} to expect when it stopped"
    return f"Par {ledger.par:.2f} + {ledger.cost:.2f} for decisions {luck} = {score}"


def grade_word(judgement: Judgement) -> str:
    """Return a guess's grade, or "forced" if the player had no real choice."""
    if judgement.forced and judgement.grade is Grade.GOOD:
        return "forced"
    return judgement.grade.value


def slip_name(grade: Grade) -> str:
    """Return a slip's grade with its article, such as "an inaccuracy"."""
    article = "an" if grade is Grade.INACCURACY else "a"
    return f"{article} {grade.value}"


def turn_figures_text(turn: Turn, separator: str = ", ") -> str:
    """Return a turn's grade and figures, such as "mistake, cost 0.31, luck +0.20"."""
    figures = [
        Figure("cost", guess_cost_text(turn.cost)),
        Figure("luck", signed(turn.saved)),
        *race_figures(turn.judgement),
    ]
    return grade_word(turn.judgement) + separator + figures_text(figures, separator)


def race_figures(judgement: Judgement) -> list[Figure]:
    """Return the chance of winning with a guess, and with the best one if that is notably more.

    A round without an opponent has neither.
    """
    race = judgement.race
    if race is None:
        return []
    played = percent(race.played_chance)
    best = percent(race.win_chance)
    if race.is_as_good_as_best or played == best:
        return [Figure("win chance", played)]
    return [Figure("win chance", played), Figure("at best", best, brief_label="best")]


def rating_figures(skill: int | None, luck: int | None) -> list[Figure]:
    """Return skill and luck from 0 to 99 as labelled values, omitting either that is None."""
    figures = []
    if skill is not None:
        figures.append(Figure("skill", str(skill)))
    if luck is not None:
        figures.append(Figure("luck", str(luck)))
    return figures


def tried_text(judgement: Judgement, lesson: str) -> str:
    """Return a line on an alternative guess that the player tries out while reviewing a round.

    It gives the guess's grade and cost, followed by `lesson`, the text that explains it.
    """
    guess = judgement.rules.capital(judgement.played.guess)
    figures = [Figure("cost", guess_cost_text(judgement.cost)), *race_figures(judgement)]
    return f"{guess}: {grade_word(judgement)}, {figures_text(figures)}. {lesson}"


def alternative_figure(alternative: Alternative) -> Figure:
    """Return what a guess is ranked by: its cost, or in a race its chance of winning."""
    race = alternative.judgement.race
    if race:
        return Figure("win chance", percent(race.played_chance))
    return Figure("cost", guess_cost_text(alternative.cost))


def alternatives_text(alternatives: list[Alternative], played: str, count: int) -> str:
    """Return a ranking of `count` guesses, such as "Best by cost: TRACE 0.00, your SLATE 0.01".

    It is empty if there was no other guess to compare with the one played.
    """
    shown = leading(alternatives, count, kept=[played])
    if len(shown) <= 1:
        return ""
    parts = []
    for position, alternative in enumerate(shown, start=1):
        guess = alternative.judgement.rules.capital(alternative.guess)
        name = f"your {guess}" if alternative.guess == played else guess
        skips_others = alternative.place != position
        lead = "… " if skips_others else ""
        parts.append(f"{lead}{name} {alternative_figure(alternative).value}")
    ranked_by = alternative_figure(shown[0]).label
    return f"Best by {ranked_by}: {', '.join(parts)}"


def words_left_text(board: Board) -> str:
    """Return how many likely words a board has left, with the first few by name."""
    count = f"It left {counted(len(board.likely), board.likely_noun)}"
    names = likely_words_text(board, _MOST_NAMED)
    return f"{count}: {names}" if names else count


def chance_text(chance: float) -> str:
    """Format a word's chance of being the secret, precisely enough for one among thousands."""
    if chance >= _LEAST_CHANCE_WITH_ONE_DECIMAL:
        return percent(chance)
    if chance >= _LEAST_CHANCE_WITH_TWO_DECIMALS:
        return f"{chance:.2%}"
    return "<.01%"
