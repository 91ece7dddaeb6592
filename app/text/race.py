"""The explanation of a guess in a duel or a match, where the race decided what was best."""

from app.text.position import BoardPhrases, sentence
from core.coach.lessons import Judgement
from core.coach.race import RaceJudgement
from core.phrases import a_chance, percent


def race_lesson_text(judgement: Judgement) -> str | None:
    """Return what the race made of a guess, or None if it is judged as in any other round."""
    race = judgement.race
    if race is None:
        return None
    if judgement.gave_up_the_race:
        return _explain_chance_given_up(judgement, race)
    if race.calls_for_another_guess and not judgement.is_mistake:
        return _praise_for_heeding_the_race(judgement, race)
    if race.win_chance == 0 and not judgement.is_mistake:
        return "The race was already lost, and no guess could have changed that."
    return None


def _explain_chance_given_up(judgement: Judgement, race: RaceJudgement) -> str:
    phrases = BoardPhrases(judgement.board, seen=[judgement.played.guess])
    played = phrases.name(judgement.played.guess)
    best = phrases.name(race.best.guess)
    chances = _compare_chances(race, played, best)

    if race.was_last_chance:
        pressure = "Your rival was about to finish, so this guess had to be right."
        odds = f"had {a_chance(judgement.played.chance)}"
        if not judgement.played.candidate:
            odds = "had no chance"
        return f"{pressure} {played} {odds}, and {best} had {a_chance(race.best.chance)}."
    if race.best.chance > judgement.played.chance:
        return f"Your rival was close, so it was time to try a {phrases.noun} that fits. {chances}"
    if race.best.chance < judgement.played.chance:
        return f"You had a guess in hand, so it was better to make sure than to gamble. {chances}"
    return f"{played} was less likely to finish in time. {chances}"


def _compare_chances(race: RaceJudgement, played: str, best: str) -> str:
    best_chance = f"{best} left you {a_chance(race.win_chance)} of winning"
    played_chance = percent(race.played_chance) if race.played_chance else "none"
    return sentence(f"{best_chance}, and {played} {played_chance}")


def _praise_for_heeding_the_race(judgement: Judgement, race: RaceJudgement) -> str:
    played = judgement.rules.capital(judgement.played.guess)
    quickest_chance = percent(race.quickest_chance) if race.quickest_chance else "none"
    if judgement.played.chance > judgement.coachs_guess.chance:
        if race.was_last_chance:
            odds = a_chance(judgement.played.chance)
            return f"A needed gamble: your rival was about to finish, and {played} had {odds}."
        lead = "A needed gamble"
    else:
        lead = "Well judged"
    return (
        f"{lead}: {played} left you {a_chance(race.played_chance)} of winning, "
        f"and the guess that is quickest on average {quickest_chance}."
    )
