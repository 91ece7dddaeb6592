"""What the line mode prints. It reads well aloud, and nothing in it rests on colour."""

from typing import TYPE_CHECKING

from app import commentary
from app.wording import counted, meaning, outcome, round_name, some_candidates
from core import (
    COLORS,
    Board,
    Clue,
    Game,
    Jotto,
    Mark,
    Mastermind,
    Record,
    Round,
    Rules,
    Setup,
    Stats,
    Wordle,
    capital,
    format_guess_stats,
)

if TYPE_CHECKING:
    from core.solver import Turn

COMMANDS = (
    "At any prompt: !hint, !list (the candidates), !giveup, !help, or !quit, which keeps the round."
    "\nAfter a round: !review and !share."
)
_LISTED = 50
_RULES = {
    Game.WORDLE: "Guess the {length}-letter word. Each letter of a guess is exact (in the right "
    "place), misplaced (elsewhere in the word) or a miss.",
    Game.MASTERMIND: "Break a code of {length} pegs. Type each as its letter: {colours}. You are "
    "told how many are in the right place, and how many more are the right colour in the wrong "
    "one.",
    Game.JOTTO: "Guess the {length}-letter word. You are told how many letters your guess has in "
    "common with it, wherever they stand.",
}


def welcome(setup: Setup, rules: Rules) -> str:
    colours = ", ".join(f"{peg} {COLORS[peg]}" for peg in rules.alphabet if peg in COLORS)
    lines = [f"Welcome to {setup.game.title()}!"]
    lines.append(_RULES[setup.game].format(length=rules.length, colours=colours))
    if setup.opponent:
        lines.append("In a duel you take turns, and the first to name the other's word wins.")
    return "\n".join([*lines, COMMANDS])


def heading(record: Record) -> str:
    tries = counted(record.setup.tries, "try") if record.setup.tries else "no limit on tries"
    parts = [record.setup.game.title(), round_name(record), tries]
    return f"{', '.join(dict.fromkeys(', '.join(filter(None, parts)).split(', ')))}."


def feedback(round: Round) -> str:
    """On the latest guess."""
    lines, turn = [], len(round.guesses)
    for number, board in enumerate(round.boards, 1):
        if len(board.clues) == turn:
            prefix = f"Board {number}: " * (len(round.boards) > 1)
            lines.append(prefix + _clue(board.rules, board.clues[-1]))
            lines += [] if board.solved or round.over else [prefix + _standing(board)]
    return "\n".join(lines)


def replay(round: Round, lead: str = "You guessed") -> str:
    lines = [
        f"{f'Board {number}: ' * (len(round.boards) > 1)}{lead} {_clue(board.rules, clue)}"
        for number, board in enumerate(round.boards, 1)
        for clue in board.clues
    ]
    return "\n".join(lines)


def rival_turn(name: str, round: Round, remark: str) -> str:
    [board] = round.boards
    left = f" It has {counted(len(board.candidates), 'word')} left." * (not board.solved)
    return (
        f'{name} says: "{remark}"\n' * bool(remark)
        + f"{name} guesses {_clue(board.rules, board.clues[-1])}{left}"
    )


def candidates(round: Round) -> str:
    return "\n".join(some_candidates(board, _LISTED) for board in round.unsolved)


def turn(turn: "Turn", rules: Rules) -> str:
    scores = f"{capital(turn.played.guess)}: skill {turn.skill}, luck {turn.luck}."
    return f"{scores} {commentary.verdict(turn, rules.secret_name)}"


def ending(record: Record, session: Stats) -> str:
    lines = [outcome(record).removesuffix("!") + ("!" if record.won else ".")]
    noun = "code" if record.setup.game is Game.MASTERMIND else "word"
    for secret in record.secrets:
        entry = ": ".join(meaning(record, secret))
        lines.append(f"The {noun} was {capital(secret)}{f' ({entry})' * bool(entry)}.")
    if record.rival:
        lines.append(f"The other word was {capital(record.rival.secret)}.")
    lines += ["", f"This session: {session.played} played, {session.win_percent}% won."]
    lines.append("Wins by number of guesses:")
    bars = format_guess_stats(session.distribution, len(session.distribution))
    width = len(str(len(bars)))
    lines += [f"{guesses:>{width}}| {bar}".rstrip() for guesses, bar in enumerate(bars, 1)]
    return "\n".join([*lines, ""])


def _clue(rules: Rules, clue: Clue) -> str:
    guess, reply = capital(clue.guess), clue.reply
    if isinstance(rules, Jotto):
        return f"{guess}: {'solved' if reply[1] else f'{reply[0]} in common'}."
    words = ""
    if isinstance(rules, Mastermind):
        words = f" {reply[0]} in the right place, {reply[1]} in the wrong place."
    elif isinstance(rules, Wordle):
        marks = (f"{s} {Mark(mark).name.lower()}" for s, mark in zip(guess, reply, strict=True))
        words = f" {', '.join(marks)}."
    return f"{guess}: {rules.format_reply(reply)}.{words}"


def _standing(board: Board) -> str:
    out = {symbol for symbol, mark in board.marks.items() if mark is Mark.MISS}
    ruled_out = f"Ruled out: {capital(' '.join(sorted(out)))}. " * bool(out)
    return f"{ruled_out}{counted(len(board.candidates), 'candidate')} left."
