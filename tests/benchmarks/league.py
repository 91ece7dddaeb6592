"""How honest a league's intervals and claims are, and how much processor time the command takes.

python -m tests.benchmarks.league [honesty|speed]
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.app.files import zipped
from tests.benchmarks.measure import in_home, run_to_end
from tests.groups import (
    Habits,
    as_table,
    as_whatsapp_chat,
    coverage,
    games_of,
    members_of,
    share_told_apart,
)
from tests.processes import GAME, ROOT, compile_program

GROUP_COUNTS = {
    (2, 10): 4000,
    (2, 100): 2000,
    (3, 30): 2000,
    (5, 14): 2000,
    (8, 90): 1000,
    (20, 30): 1000,
    (20, 365): 300,
}
"""The number of groups that are simulated, by their players and days."""
FOUR_YEARS = 1461


def report_honesty():
    print("players, days, habits: intervals that hold the truth; equal groups told apart")
    for (players, days), group_count in GROUP_COUNTS.items():
        regular = Habits(players, days)
        awkward = regular._replace(skips_hard_days=True, joins_late=True, luck=(0.7, 1.2))
        for title, habits in (("regular", regular), ("awkward", awkward)):
            held = coverage(habits, group_count, Random(1))
            equals = habits._replace(spread_of_skills=0)
            told_apart = share_told_apart(equals, group_count, Random(2))
            print(f"{players}, {days}, {title}: {held:.1%}; {told_apart:.1%}", flush=True)


def report_command(title, data):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "file")
        file.write_bytes(data)
        run = run_to_end([*GAME, "league", file, "--json"], ROOT, env=in_home(folder))
    game_count = sum(player["games"] for player in json.loads(run.output)["players"])
    print(f"{title}, {game_count:,} games: {run.cpu_seconds:.2f} s, {run.peak_megabytes:.0f} MB")


def report_speed():
    compile_program()
    # The newspaper hasn't had forty years of puzzles, so the larger file has more players.
    for players in (20, 200):
        rng = Random(1)
        habits = Habits(players, FOUR_YEARS, absence=0)
        games = games_of(members_of(habits, rng), habits, rng)
        chat = zipped({"WhatsApp Chat.txt": as_whatsapp_chat(games)})
        report_command(f"{players} players, a WhatsApp zip", chat)
        report_command(f"{players} players, a table", as_table(games).encode())


def main():
    reports = {"honesty": report_honesty, "speed": report_speed}
    for name in sys.argv[1:] or reports:
        reports[name]()


if __name__ == "__main__":
    main()
