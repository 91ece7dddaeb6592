"""The figures of a review, for one guess and for the whole round."""

from app.text.figures import Figure, figures_text
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.ledger import Ledger
from core.phrases import percent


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


def turn_figures(turn: Turn) -> list[Figure]:
    """Return one turn's cost, skill and luck as labelled values.

    The skill is marked "(forced)" if the player had no real choice of guess. In a duel or a match,
    the chance of winning follows.
    """
    skill = f"{turn.skill} (forced)" if turn.judgement.forced else str(turn.skill)
    return [
        Figure("cost", f"{turn.cost:.2f}"),
        Figure("skill", skill),
        Figure("luck", str(turn.luck)),
        *race_figures(turn.judgement),
    ]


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
    return [Figure("win chance", played), Figure("at best", best)]


def score_figures(skill: int | None, luck: int | None) -> list[Figure]:
    """Return a round's skill and luck as labelled values, omitting either that is None."""
    figures = []
    if skill is not None:
        figures.append(Figure("skill", str(skill)))
    if luck is not None:
        figures.append(Figure("luck", str(luck)))
    return figures


def tried_text(judgement: Judgement, lesson: str) -> str:
    """Return a line on an alternative guess that the player tries out while reviewing a round.

    It gives the guess's cost and skill score, followed by `lesson`, the text that explains it.
    """
    guess = judgement.rules.capital(judgement.played.guess)
    figures = [
        Figure("cost", f"{judgement.cost:.2f}"),
        Figure("skill", str(judgement.skill)),
        *race_figures(judgement),
    ]
    return f"{guess}: {figures_text(figures)}. {lesson}"
