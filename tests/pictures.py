"""The manual's pictures, taken from the real app.

python -m tests.pictures              # all of them
python -m tests.pictures menu review  # only these
"""

import asyncio
import os
import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from app.session.accounts.player_pool import PlayerPool
from app.session.coach.insights import analyse
from app.session.history.newspaper_log import NewspaperLog, TypedGame
from app.session.rooms.server_state import ServerState
from app.session.work import never
from app.storage.history import History
from app.tui.remote.app import VisitorApp
from app.words.library import Library
from core import Challenge, Mode, Record, Rival, Round, Setup
from core.games.bulls_and_cows import BULLS_AND_COWS
from core.history.newspaper import number_of
from core.history.reply_code import ReplyCode
from tests.app.driver import AppDriver, playing
from tests.app.visitors import Visitor
from tests.friends import import_group
from tests.histories import NOON, contested, dealer, made_up, someone
from tests.processes import ROOT
from tests.svg import draw_screen

HINT_KEY = "."
LIST_KEY = "tab"
ROOM_CODE = "JDTC"


def resuming(game, *secrets, rival=None, **options):
    """Start the app in a stored round, which counts as an ordinary one though its secret is set."""
    record = Record("pictured", Setup(game, **options), secrets, NOON, rival=rival)
    History().merge([record])
    return playing(game, **options)


async def press_slowly(player, *keys):
    """Let the app finish its work on each key before the next is pressed."""
    for key in keys:
        await player.press(key)


async def enter_slowly(player, *guesses):
    for guess in guesses:
        await player.enter(guess)


def log_newspaper_games(days):
    """Log and review a game for each of the days before today, all opening with one word."""
    rng = Random(0)
    setup = Setup("wordle")
    rules = Library().rules(setup)
    player = someone()
    newspaper = NewspaperLog(player)
    for days_ago in range(days, 0, -1):
        [secret] = setup.draw(rules, rng)
        round = Round.against(rules, secret, tries=setup.tries).play("adieu")
        while not round.over:
            round = round.play(rng.choice(round.boards[0].candidates))
        day = player.today - timedelta(days=days_ago)
        guesses = " ".join(round.boards[0].guesses)
        newspaper.log(TypedGame(day, Mode.NORMAL, guesses, answer=secret))
    list(analyse(player, never))


# Each scene returns the lines of the screen, and its picture is named after it.


async def menu():
    async with playing() as player:
        return player.strips


async def morning():
    log_newspaper_games(days=200)
    async with playing() as player:
        return player.strips


async def wordle():
    async with resuming("wordle", "story") as player:
        await enter_slowly(player, "crane", "broth", "sport")
        await player.type("sto")
        return player.strips


async def mastermind():
    async with resuming("mastermind", "GYPR") as player:
        await enter_slowly(player, "rroy", "ggrb")
        await player.type("ypg")
        return player.strips


async def bulls():
    async with resuming("mastermind", "9071", **BULLS_AND_COWS) as player:
        await enter_slowly(player, "0123", "4568", "1702", "7091")
        await player.type("907")
        return player.strips


async def duel():
    async with resuming("jotto", "trout", opponent="sleuth", rival=Rival("crane")) as player:
        await enter_slowly(player, "world", "stair", "minty")
        await player.mark_letters("tt")
        return player.strips


async def boards():
    async with resuming("wordle", "story", "crane", "light", "mound", boards=4) as player:
        await enter_slowly(player, "slate", "crane")
        await player.type("lig")
        return player.strips


async def turned():
    secrets = "story", "crane", "light", "mound", "plaza", "fudge", "brick", "humid"
    async with resuming("wordle", *secrets, boards=8) as player:
        await enter_slowly(player, "slate", "corny", "crane", "humid")
        await player.type("3lig")
        return player.strips


async def spanish():
    async with resuming("wordle", "sueño", language="es") as player:
        await enter_slowly(player, "arbol", "union")
        await player.type("sueñ")
        return player.strips


async def hint():
    async with resuming("wordle", "story") as player:
        await player.enter("crane")
        await press_slowly(player, HINT_KEY, HINT_KEY)
        return player.strips


async def assistant():
    async with playing() as player:
        await player.start_coach()
        await enter_slowly(player, "crane" + "bybbb", "moist" + "bybyy")  # a guess and its colours
        await press_slowly(player, LIST_KEY, HINT_KEY)
        return player.strips


async def review():
    async with playing() as player:
        await player.press("r")
        await player.type("crane match batch patch hatch latch")
        await player.go_to_field("secret")
        await player.type("watch")
        await player.choose(mode="hard")
        await player.press("enter")
        return player.strips


async def duel_review():
    async with playing() as player:
        rival = "bared blast slide voter peach friar brick"
        setup = Setup("jotto", opponent="expert")
        duel = contested(
            setup, "relax", "stare cloud learn table maple plain", "brick", rival, opens=True
        )
        await player.app.review(duel)
        await player.settle()
        return player.strips


async def training():
    async with playing() as player:
        await player.press("t")
        return player.strips


async def insights():
    History().merge(made_up(60))
    async with playing() as player:
        await player.press("i")
        return player.strips


async def openings():
    log_newspaper_games(days=100)
    async with playing() as player:
        await press_slowly(player, "i", "right", "a")
        return player.strips


async def dashboard():
    History().merge(made_up(300))
    list(analyse(someone(), never))
    async with playing() as player:
        await press_slowly(player, "s", "right")
        return player.strips


async def league():
    rng = Random(1)
    difficulties = [rng.gauss(0, 0.6) for _ in range(200)]
    skills = {"Dee": -0.2, "Ann": -0.4, "Bob": 0.3, "Cyd": 0, "Eli": 0.1, "Fay": -0.1, "Gus": 0.4}
    scores_by_name = {}
    for name, skill in skills.items():
        attendance = rng.uniform(0.7, 1.1)
        scores = ""
        for difficulty in difficulties:
            guesses = round(4 + skill + difficulty + rng.gauss(0, 0.9))
            score = "X" if guesses > 6 else str(max(guesses, 2))
            scores += score if rng.random() < attendance else "-"
        scores_by_name[name] = scores
    import_group(someone(), scores_by_name, number_of(NOON.date()) - len(difficulties))
    async with playing() as player:
        await press_slowly(player, "s", "left")
        return player.strips


async def compare():
    challenge = Challenge(Setup("wordle"), ("chord",))
    seat = dealer().challenge(challenge.code)
    for guess in ("slate", "round", "cords", "chord"):
        seat.guess(guess)
    friends_reply = ReplyCode("Ann", challenge, ("mummy", "cargo", "chord"))

    async with playing() as player:
        await player.paste(friends_reply.code)
        await player.press("enter")
        return player.strips


async def race():
    guesses_by_name = {
        "Dee": ["slate", "round"],
        "Ann": ["adieu", "drown"],
        "Bob": ["crane"],
        "Cyd": ["house", "notch", "porch"],
    }
    visits = start_race(guesses_by_name, secret="chord")
    for name, visit in visits.items():
        visit.guess(*guesses_by_name[name])
    visits["Bob"].say("Save some letters for me, Cyd")

    app = VisitorApp(visits["Dee"], paint=print, window=(80, 24))
    async with app.run_test() as pilot:
        player = AppDriver(app, pilot)
        await player.type("cho")
        return player.strips


def start_race(names, secret):
    """Gather these people in a room and start their race. Return each one's visit by name."""
    server = ServerState(PlayerPool(Path(os.environ["WORDGAMES_HOME"]) / "server"))
    visits = {name: Visitor(server, name) for name in names}
    for name, visit in visits.items():
        visit.player.settings.rename(name)

    host, *others = visits.values()
    with patch("secrets.choice", side_effect=ROOM_CODE):  # so that retaking changes nothing
        host.open_room(Setup("wordle"))
    for visit in others:
        visit.join(host.room.code)

    with patch.object(Setup, "draw", return_value=(secret,)):
        for visit in visits.values():
            visit.get_ready()
    return visits


SCENES = [
    menu,
    morning,
    wordle,
    mastermind,
    bulls,
    duel,
    boards,
    turned,
    spanish,
    hint,
    assistant,
    review,
    duel_review,
    training,
    insights,
    openings,
    dashboard,
    league,
    compare,
    race,
]


async def main(names):
    os.environ.pop("NO_COLOR", None)
    os.environ["COLORTERM"] = "truecolor"
    os.environ["TERM"] = "xterm-256color"
    scenes_by_name = {scene.__name__: scene for scene in SCENES}
    for name in names or scenes_by_name:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WORDGAMES_HOME"] = home
            lines = await scenes_by_name[name]()
        picture = ROOT / "docs" / "pictures" / f"{name}.svg"
        picture.write_text(draw_screen(lines), "utf-8")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
