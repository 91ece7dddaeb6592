"""The manual's pictures, taken from the real app.

python -m tests.pictures
"""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path
from unittest.mock import patch

from app.session.accounts.player_pool import PlayerPool
from app.session.play.moves import Guess
from app.session.rooms.server_state import ServerState
from app.session.rooms.visit import Visit
from app.storage.history import History
from app.tui.remote.app import VisitorApp
from app.tui.remote.terminal import Terminal
from core import Challenge, Record, Rival, Setup
from core.history.reply_code import ReplyCode
from tests.app.driver import AppDriver, playing
from tests.histories import NOON, dealer, made_up
from tests.processes import ROOT

WIDE, HIGH, MARGIN = 10, 20, 16
# Blocks and lines are drawn as shapes, since no font can be relied on to join them up.
BLOCKS = {"▀": (0, 4)} | {block: (8 - size, size) for size, block in enumerate("▁▂▃▄▅▆▇█", 1)}
LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m5 20v-5q0-5 5-5",
    "╮": "m5 20v-5q0-5-5-5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5-5 5",
}
# Name: how the app starts, and what is typed.
SCENES = {
    "wordle": ({"game": "wordle", "secret": "story"}, "crane⏎broth⏎sport⏎sto"),
    "menu": ({}, ""),
    "mastermind": ({"game": "mastermind", "secret": "GYPR"}, "rroy⏎ggrb⏎ypg"),
    "duel": (
        {"game": "jotto", "secret": "trout", "opponent": "sleuth"},
        "world⏎stair⏎minty⏎ tt ",
    ),
    "boards": (
        {"game": "wordle", "secret": "story,crane,light,mound", "boards": 4},
        "slate⏎crane⏎lig",
    ),
    "spanish": ({"game": "wordle", "secret": "sueño", "language": "es"}, "arbol⏎union⏎sueñ"),
    "hint": ({"game": "wordle", "secret": "story"}, "crane⏎.."),
    "assistant": ({}, "a⏎cranebybbb⏎moistbybyy⏎⇥."),
    "review": ({}, "rcrane match batch patch hatch latch↓watch↓↓↓↓→⏎"),
    "training": ({}, "t"),
    "insights": ({}, "i"),
    "dashboard": ({}, "s→"),
}
ROUNDS = {"menu": 300, "dashboard": 300, "insights": 60}


def svg(strips):
    background = next(iter(strips[0])).style.bgcolor.triplet.hex
    fills, strokes, texts = {}, {}, []
    for row, strip in enumerate(strips):
        x, y = MARGIN, MARGIN + row * HIGH
        for text, style, _ in strip.simplify():
            ink, paper = (style.color or style.bgcolor).triplet.hex, style.bgcolor.triplet.hex
            if paper != background:
                fills.setdefault(paper, []).append(f"M{x} {y}h{len(text) * WIDE}v{HIGH}H{x}z")
            letters = {}
            for character in text:
                if character in BLOCKS:
                    top, size = (eighths * HIGH / 8 for eighths in BLOCKS[character])
                    fills.setdefault(ink, []).append(f"M{x} {y + top:g}h{WIDE}v{size:g}H{x}z")
                elif character in LINES:
                    strokes.setdefault(ink, []).append(f"M{x} {y}{LINES[character]}")
                elif character != " ":
                    letters[str(x)] = character
                x += WIDE
            if letters:
                bold = ' font-weight="bold"' * bool(style.bold)
                bold += ' text-decoration="line-through"' * bool(style.strike)
                place = f'x="{" ".join(letters)}" y="{y + 15}"'
                texts.append(
                    f'<text {place} fill="{ink}"{bold}>{escape("".join(letters.values()))}</text>'
                )
    width, height = x + MARGIN, y + HIGH + MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16">',
            f'<rect width="{width}" height="{height}" rx="10" fill="{background}"/>',
            *(f'<path fill="{ink}" d="{"".join(paths)}"/>' for ink, paths in fills.items()),
            *(f'<path fill="none" stroke="{ink}" d="{"".join(d)}"/>' for ink, d in strokes.items()),
            *texts,
            "</svg>\n",
        ]
    )


def save(name, player):
    (ROOT / "docs/pictures" / f"{name}.svg").write_text(svg(player.strips), "utf-8")


async def comparison():
    challenge = Challenge(Setup("wordle"), ("chord",))
    hand = dealer().challenge(challenge.code)
    for guess in "slate", "round", "cords", "chord":
        hand.guess(guess)
    async with playing() as player:
        await player.paste(ReplyCode("Ann", challenge, ("mummy", "cargo", "chord")).code)
        await player.type("⏎")
        save("compare", player)


async def race():
    state = ServerState(PlayerPool(Path(os.environ["WORDGAMES_HOME"]) / "server"))
    games = {"Dee": "slate round", "Ann": "adieu drown", "Bob": "crane", "Cyd": "house notch porch"}
    visits = [Visit(state, name) for name in games]
    for visit, name in zip(visits, games, strict=True):
        visit.player.settings.rename(name)
        visit.join(visits[0].room.code) if visits[0].room else visit.open_room(Setup("wordle"))
    with patch.object(Setup, "draw", lambda *_: ("chord",)):
        for visit in visits:
            visit.room.get_ready(visit.id)
    for visit, guesses in zip(visits, games.values(), strict=True):
        for guess in guesses.split():
            visit.room.seat(visit.id).submit(Guess(guess))
    app = VisitorApp(visits[0], Terminal(os.environ, (80, 24), print), lambda work: work)
    async with app.run_test() as pilot:
        await (player := AppDriver(app, pilot)).type("cho")
        save("race", player)


async def main():
    os.environ.pop("NO_COLOR", None)
    for name, (start, keys) in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ |= {
                "WORDGAMES_HOME": home,
                "COLORTERM": "truecolor",
                "TERM": "xterm-256color",
            }
            History().merge(made_up(ROUNDS.get(name, 0)))
            if start:
                secrets, setup = start.pop("secret"), Setup(**start)
                rival = Rival("crane") if setup.opponent else None
                waiting = Record(name, setup, tuple(secrets.split(",")), NOON, rival=rival)
                History().merge([waiting])
            async with playing(**start) as player:
                for key in keys:
                    await player.type(key)
                save(name, player)
    for scene in comparison, race:
        with tempfile.TemporaryDirectory() as os.environ["WORDGAMES_HOME"]:
            await scene()


if __name__ == "__main__":
    asyncio.run(main())
