"""The explanation of a guess in a duel or a match, where the race decided what was best.

"Your chance" is that of winning the duel or the whole match, in which a draw counts half.
"""

from app.text.position import BoardPhrases
from core import Suggestion
from core.coach.lessons import Judgement
from core.coach.race import NEGLIGIBLE, RaceJudgement
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.phrases import a_chance, percent, spelled_out


def race_lesson_text(judgement: Judgement) -> str | None:
    """Return what the race made of a guess, or None if it is judged as in any other round."""
    race = judgement.race
    if race is None:
        return None
    if judgement.gave_up_the_race:
        return _explain_chance_given_up(judgement, race)
    if judgement.is_mistake or judgement.played.chance >= ALL_BUT_CERTAIN:
        return None
    if _is_match(race) and race.win_chance < NEGLIGIBLE:  # the code is still worth breaking well
        return None
    if race.had_to_be_right:
        return _describe_last_chance(judgement, race)
    if race.calls_for_another_guess:
        return _describe_close_race(judgement, race)
    return None


def race_fault(judgement: Judgement) -> str:
    """Return a clause on how a guess gave up the race, such as "PLAIN couldn't be right"."""
    race = judgement.race
    assert race, "only a guess in a race can give it up"
    played = judgement.rules.capital(judgement.played.guess)
    if race.best.chance > judgement.played.chance:
        if judgement.played.candidate:
            return f"{played} wasn't the likeliest {judgement.rules.secret_name}"
        if race.had_to_be_right:
            return f"{played} couldn't be right, and it was now or never"
        return f"{played} couldn't be right, and it was time to gamble"
    if race.best.chance < judgement.played.chance:
        return f"{played} gambled when there was time to make sure"
    return f"{played} was less likely to finish in time"


def _name_of_best(judgement: Judgement, race: RaceJudgement) -> str:
    return BoardPhrases(judgement.board, seen=[judgement.played.guess]).name(race.best.guess)


def _rivals_progress(race: RaceJudgement) -> str:
    """Return a clause on how near the rival was, such as "Your rival had two likely words left"."""
    return _progress_in_match(race) if _is_match(race) else _progress_in_duel(race)


def _is_match(race: RaceJudgement) -> bool:
    return race.standing.rival.tries is not None  # a duel has no limit on tries


def _progress_in_duel(race: RaceJudgement) -> str:
    rival = race.standing.rival
    [board] = rival.boards
    [secret] = rival.secrets
    noun = rival.rules.secret_name
    if rival.won:
        return f"Your rival had found your {noun}, leaving you a reply to draw"
    is_only_one_left = list(board.likely) == [secret]
    if race.had_to_be_right and not is_only_one_left:  # a count wouldn't explain the hurry
        return f"Your {noun} was your rival's best guess"
    progress = f"Your rival had {BoardPhrases(board).count_left} left"
    return progress if secret in board.likely else f"{progress} besides yours"


def _progress_in_match(race: RaceJudgement) -> str:
    rival = race.standing.rival
    lead = race.standing.score.lead
    if rival.won:
        progress = f"Your rival had taken {spelled_out(len(rival.guesses), 'guess')}"
    elif rival.over:
        progress = "Your rival had run out of tries"
    else:
        progress = "Your rival had yet to play"
    if lead == 0:
        return progress
    return f"{progress}, with you {abs(lead)} {'ahead' if lead > 0 else 'behind'} before this game"


def _odds_of_being_right(guess: Suggestion) -> str:
    return (
        f"had {a_chance(guess.chance)} of being right" if guess.candidate else "couldn't be right"
    )


def _explain_chance_given_up(judgement: Judgement, race: RaceJudgement) -> str:
    played = judgement.rules.capital(judgement.played.guess)
    best = _name_of_best(judgement, race)
    progress = _rivals_progress(race)
    if race.had_to_be_right:
        odds = _odds_of_being_right(judgement.played)
        best_odds = a_chance(race.best.chance)
        return f"{progress}, so it was now or never. {played} {odds}, but {best} had {best_odds}."

    chances = (
        f"Your chance was {percent(race.win_chance)} with {best}, "
        f"and {percent(race.played_chance)} with {played}."
    )
    if race.best.chance > judgement.played.chance:
        noun = judgement.rules.secret_name
        wanted = f"a likelier {noun}" if judgement.played.candidate else f"a {noun} that fits"
        return f"{progress}, so it was time to try {wanted}. {chances}"
    if race.best.chance < judgement.played.chance:
        return f"{progress}, so it was better to narrow things down than to gamble. {chances}"
    return f"{progress}, and {played} was less likely to finish in time. {chances}"


def _describe_last_chance(judgement: Judgement, race: RaceJudgement) -> str:
    """Return the text for a guess that had to be right, and gave up little or nothing."""
    played = judgement.rules.capital(judgement.played.guess)
    progress = _rivals_progress(race)
    odds = _odds_of_being_right(judgement.played)
    if race.win_chance < NEGLIGIBLE:
        return f"{progress}, and the duel was all but lost, whatever you played."
    if not judgement.played.candidate:
        best = _name_of_best(judgement, race)
        return (
            f"{progress}, so it was now or never. {played} {odds}, "
            f"though even {best} had only {a_chance(race.best.chance)}."
        )
    return f"A needed gamble. {progress}, so it was now or never, and {played} {odds}."


def _describe_close_race(judgement: Judgement, race: RaceJudgement) -> str:
    """Return the text for a good guess, where the quickest on average wasn't the one to play."""
    played = judgement.rules.capital(judgement.played.guess)
    progress = _rivals_progress(race)
    chance = f"{played} made your chance {percent(race.played_chance)}"
    gain_over_quickest = race.played_chance - race.quickest_chance
    if gain_over_quickest < race.win_cost:
        best = _name_of_best(judgement, race)
        return f"{progress}. {chance}, and {best} would have made it {percent(race.win_chance)}."

    quickest = BoardPhrases(judgement.board).name(judgement.coachs_guess.guess)
    is_gamble = judgement.played.chance > judgement.coachs_guess.chance
    praise = "A needed gamble" if is_gamble else "Well judged"
    return (
        f"{praise}. {progress}, and {chance}. It was {percent(race.quickest_chance)} "
        f"with {quickest}, the best guess without a rival."
    )
