"""A reviewed round as a whole: its headline, and its ledger."""

from collections.abc import Mapping, Sequence

from app.text.position import BoardPhrases, sentence
from core import Mode, Round, Wordle
from core.coach.lessons import Judgement, Lesson
from core.coach.story import Story, StoryKind, Turn
from core.ledger import GOOD, Ledger
from core.phrases import a_chance, spelled_out

_SELDOM = 0.25  # of a common word's odds
_NOTABLE = 0.35  # guesses, saved or lost by one reply
_FAULTS = {
    Lesson.REPEAT: "had been played already",
    Lesson.OPENER: "is a weak opener",
    Lesson.TRAP: "risked a trap",
    Lesson.LONG_SHOT: "was a long shot",
    Lesson.IGNORED_CLUE: "was already ruled out",
    Lesson.MISSED_WIN: "couldn't win, with so few left",
    Lesson.TOO_EAGER: "went for the win too soon",
    Lesson.DEAD_LETTERS: "played what was known to be out",
    Lesson.DOUBLED: "doubled a {symbol} too soon",
    Lesson.KNOWN_LETTERS: "tested too few new letters",
    Lesson.RARE_LETTERS: "tested the wrong letters",
    Lesson.WEAK_SPLIT: "left too many {secret}s together",
}


def signed(guesses: float) -> str:
    return f"{'−' if round(guesses, 2) < 0 else '+'}{abs(guesses):.2f}"


def ledger_figures(ledger: Ledger) -> dict[str, str]:
    """Good luck is a plus, though it takes guesses off the score."""
    return {"par": f"{ledger.par:.2f}", "cost": f"{ledger.cost:.2f}", "luck": signed(ledger.saved)}


def turn_figures(turn: Turn) -> str:
    forced = " (forced)" * turn.judgement.forced
    return f"cost {turn.cost:.2f}, skill {turn.skill}{forced}, luck {turn.luck}"


def scores_text(scores: Mapping[str, int], joint: str) -> str:
    return joint.join(f"{name} {score}" for name, score in scores.items())


def ledger_text(ledger: Ledger) -> str:
    """As a sum."""
    luck = (
        f"− {ledger.saved:.2f} for good"
        if ledger.saved > 0
        else f"+ {abs(ledger.saved):.2f} for bad"
    )
    score = f"{ledger.score:.2f} to expect when it stopped".partition(".00")[0]
    return f"Par {ledger.par:.2f} + {ledger.cost:.2f} for decisions {luck} luck = {score}"


def headline(story: Story, turns: Sequence[Turn], round: Round) -> str:
    turn, guess = turns[story.row], f"guess {story.row + 1}"
    say = BoardPhrases(turn.judgement.board, round.guesses + round.secrets)
    played = say.word(turn.played.guess)
    if story.plot is StoryKind.TRAP:
        return _trap(turn, guess, say, lost=round.tries_left == 0 and not round.won)
    if story.plot in (StoryKind.RISK, StoryKind.MISTAKE):
        symbol = "letter" if say.noun == "word" else "colour"
        fault = _FAULTS[turn.judgement.lesson]
        fault = f"{played} {fault.format(symbol=symbol, secret=say.noun)}"
        if turn.judgement.lesson is Lesson.MISSED_WIN and turn.played.candidate:
            fault = f"{played} gambled before a sure win"
        if turn.won:
            better = f"{say.word(turn.best.guess)} was {turn.cost:.2f} of a guess better on average"
            return f"{played} won on {guess}, but {better}."
        if story.plot is StoryKind.RISK:
            return f"Lost on {guess}: {fault}."
        return sentence(f"{guess} cost the most, {turn.cost:.2f}: {fault}")
    if story.plot is StoryKind.STEADY or round.adversary:
        return _praise(turns) or f"{played} was the only guess."
    return f"{_praise(turns)} {_luck(turn, guess, say, round)}".strip()


def _praise(turns: Sequence[Turn]) -> str:
    if len(turns) == 1:
        return ""
    if (worst := max(turn.cost for turn in turns[1:])) >= GOOD:
        return f"Soundly played: the worst slip after the opener cost {worst:.2f}."
    return f"Every guess{' after the opener' * (turns[0].cost >= GOOD)} was a good one."


def _trap(turn: Turn, guess: str, say: BoardPhrases, *, lost: bool) -> str:
    assert turn.trapped
    (family, way), rules = turn.trapped, say.rules
    limited = isinstance(rules, Wordle) and rules.mode is not Mode.NORMAL
    tries = spelled_out((turn.judgement.tries or 0) - 1, "try") + " in hard mode" * limited
    left = f"{say.word(turn.played.guess)} left {say.family(family)} for {tries}"
    lead = f"Lost on {guess}" if lost else f"The trap closed on {guess}"
    if turn.judgement.lesson is Lesson.TRAP:  # which shows the way round
        return f"{lead}: {left}."
    if way and way.escapes and way.guess != turn.played.guess:
        return f"{lead}: {left}. {sentence(say.way_round(way))}"
    return f"{lead}, by bad luck: {left}, and the best guess is no safer there."


def _luck(turn: Turn, guess: str, say: BoardPhrases, round: Round) -> str:
    played, chance = say.word(turn.played.guess), turn.played.chance
    if turn.won:
        return f"Luck helped: {played} had {a_chance(chance) if chance else 'next to no chance'}."
    if abs(turn.saved) < _NOTABLE:
        kind = round.won and turn.saved > 0
        return "Luck helped a little at each turn." if kind else "No reply brought much luck."
    if len(round.boards) > 1:
        return f"The replies to {guess} were {'kind' if turn.saved > 0 else 'unkind'}."
    left = BoardPhrases(turn.boards[0]).left
    if turn.saved > 0:
        return f"Luck helped: {played} left only {left}."
    if chance >= 0.2:
        return f"It was bad luck that {played} missed, with {a_chance(chance)}."
    return f"It was bad luck that {played} left {left}."


def rematch_text(rematch: Round, played: Round) -> str:
    say = BoardPhrases(rematch.boards[0], played.guesses + played.secrets)
    words = (say.word(guess).replace("another", "a") for guess in rematch.guesses)
    return f"The solver would have played {', '.join(words)}."


def surprise(round: Round) -> str:
    """Of a secret that few would set."""
    lexicon = round.rules.lexicon
    rare = next((s for s in round.secrets if lexicon.weight(s) <= _SELDOM), None)
    return f"{round.rules.capital(rare)} was a surprise: such words are seldom set." if rare else ""


def summary(
    story: Story, turns: Sequence[Turn], round: Round, *, gave_up: bool, unknown: str
) -> str:
    """`unknown` is a secret that our dictionary lacks, if there is one."""
    remark = surprise(round)
    if unknown:
        remark = f"{round.rules.capital(unknown)} isn't in our dictionary. Is it mistyped?"
    return " ".join(filter(None, ["You gave up." * gave_up, headline(story, turns, round), remark]))


def tried_text(judgement: Judgement, lesson: str) -> str:
    guess = judgement.rules.capital(judgement.played.guess)
    return f"{guess}: cost {judgement.cost:.2f}, skill {judgement.skill}. {lesson}"
