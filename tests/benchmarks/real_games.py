"""The coach, measured on games that people played.

python -m tests.benchmarks.real_games TABLE... [--totals normal=FILE] [--totals hard=FILE]

A table is a CSV file with the columns date, answer, guesses and hard_mode. A file of totals has a
line for each opener: the word first, and last the guesses that it takes over some list of answers.
"""

import argparse
import csv
import os
import re
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random
from statistics import correlation, fmean, stdev
from time import process_time

from app.session.coach.review import Review
from app.session.history.elsewhere import outside_game
from app.session.player import Player
from app.session.work import appraiser, never
from core import Board, Setup, Vocabulary
from core.coach.story import StoryKind
from core.history.insights import habits, handicap

STOCK = re.compile("easier to tell apart|keeps a way open|does as well|no finer|nearly as good")
SHUFFLES, OPENERS, UNSAFE = 200, 150, 1e8


def reviews(table):
    player = Player.local(stored=False)
    with table.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            setup = Setup("wordle", mode="hard" if row["hard_mode"] == "yes" else "normal")
            day = date.fromisoformat(row["date"])
            record = outside_game(player, setup, row["guesses"].split(), [row["answer"]], day)
            review, start = Review(player, record), process_time()
            list(review.judge_turns(never))
            yield review, process_time() - start


def share(name, flags):
    flags = list(flags)
    print(f"  {name}: {sum(flags) / len(flags):.1%} of {len(flags):,}")


def strangers(review, text):
    """Words in a sentence that the player neither played nor would know."""
    lexicon, round = review.round.rules.lexicon, review.round
    named = {word.lower() for word in re.findall(r"\b[A-Z]{5}\b", text)}
    return [w for w in named if not lexicon.is_known(w) and w not in round.guesses + round.secrets]


def measure(table):
    done, times = zip(*reviews(table), strict=True)
    for review in done:
        list(review.explain_turns(never))
    turns = [(r, t, e.text) for r in done for t, e in zip(r.turns, r.lessons, strict=True)]
    faulted = [(turn, text) for _, turn, text in turns if turn.judgement.faulted]
    later = [turn for turn, _ in faulted if not turn.judgement.opening]
    records, ledgers = [r.record for r in done], [r.ledger for r in done]
    print(f"{table.name}: {len(done)} games")
    print(f"  processor time a game: {fmean(times):.3f} s, at worst {max(times):.2f} s")
    share(
        "faulted turns left to weak-split", (t.judgement.lesson == "weak-split" for t, _ in faulted)
    )
    share("the same, without openers", (turn.judgement.lesson == "weak-split" for turn in later))
    share("faulted turns with a stock phrase", (bool(STOCK.search(text)) for _, text in faulted))
    share(
        "turns whose best is worth less than the guess",
        (t.best.expected > t.played.expected for _, t, _ in turns),
    )
    share(
        "turns at which the secret was likely",
        (r.round.secrets[0] in t.judgement.board.likely for r, t, _ in turns),
    )
    share(
        "sentences that name a stranger",
        (bool(strangers(r, f"{text} {r.summary}")) for r, _, text in turns),
    )
    stories = [r.story for r in done if r.story.plot is not StoryKind.STEADY]
    share("headlines that point at guess 1", (story.row == 0 for story in stories))
    share("or blame it", (s.row == 0 and s.plot is not StoryKind.LUCK for s in stories))
    found, behind = handicap(records), fmean(each.score - each.par for each in ledgers)
    print("  handicap {:.2f} ({:.2f} to {:.2f})".format(*found))
    print(f"  results: {behind:.2f} behind par")
    spreads = stdev(each.score for each in ledgers), stdev(each.cost for each in ledgers)
    print("  standard deviation of a score {:.2f}, of a cost {:.2f}".format(*spreads))
    print("  lessons:", dict(Counter(t.judgement.lesson.value for t, _ in faulted).most_common()))
    print("  a round:", {habit.lesson: round(habit.per_round, 3) for habit in habits(records)})
    rng = Random(0)
    for size in (size for size in (20, 60, 200) if size <= len(records)):
        trends = ({h.trend for h in habits(rng.sample(records, size))} for _ in range(SHUFFLES))
        share(
            f"shuffled histories of {size} with a trend", (bool(t - {"", "steady"}) for t in trends)
        )


def openers(mode, path):
    """Everyday ones, drawn at random from those that have a total."""
    rows = (line.split() for line in Path(path).read_text(encoding="utf-8").splitlines())
    totals = {row[0]: float(row[-1]) for row in rows if float(row[-1]) < UNSAFE}
    rules = Player.local(stored=False).library.rules(Setup("wordle", mode=mode), any_word=True)
    words = Random(0).sample(sorted(totals.keys() & rules.lexicon.everyday), OPENERS)
    coach = appraiser(never, Vocabulary.EVERYDAY)
    costs = [coach.judge([Board(rules)], 6, word).cost for word in words]
    print(f"{mode} openers: correlation {correlation(costs, [totals[w] for w in words]):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--totals", action="append", default=[], metavar="MODE=FILE")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDGAMES_HOME"] = home  # so that no opener is known beforehand
        for table in arguments.tables:
            measure(table)
        for each in arguments.totals:
            openers(*each.split("=", 1))
