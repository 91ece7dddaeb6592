"""A finished round as text to send to a friend, with no letters to spoil it."""

from core.challenge import Challenge
from core.record import Record
from core.rules import Reply, Rules
from core.setup import Game
from core.wordle import Mode


def share_text(record: Record, rules: Rules, *, high_contrast: bool = False) -> str:
    """A first line that names the puzzle and the score, a blank line, and a row for each guess."""
    setup = record.setup
    puzzle = Challenge(setup, record.secret).code if record.daily is None else record.daily
    star = "" if setup.mode is Mode.NORMAL else "*"
    exact, misplaced = "🟧🟦" if high_contrast else "🟩🟨"

    def row(reply: Reply) -> str:
        match setup.game:
            case Game.WORDLE:
                return "".join(("⬛", misplaced, exact)[mark] for mark in reply)
            case Game.MASTERMIND:
                return (exact * reply[0] + misplaced * reply[1]).ljust(rules.length, "⬛")
            case Game.JOTTO:
                common, solved = reply
                return ((exact if solved else misplaced) * common).ljust(rules.length, "⬛")

    rows = [row(clue.reply) for clue in record.replay(rules).board.clues]
    return "\n".join([f"{setup.game.title()} {puzzle} {record.score}{star}", "", *rows]).strip()
