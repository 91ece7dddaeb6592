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
from typing import NamedTuple

from app.session.coach.review import Review
from app.session.history.elsewhere import build_outside_record
from app.session.player import Player
from app.session.work import never, new_coach
from core import Board, Setup, Vocabulary
from core.coach.lesson_kinds import Lesson
from core.coach.story import StoryKind
from core.history.insights import habits, handicap
from core.history.trends import Trend

STOCK_PHRASE = re.compile("no finer|nearly as good")
"""What the coach says of a guess when it has nothing more exact to say."""

SHUFFLED_HISTORY_SIZES = (20, 60, 200)
SHUFFLES = 200
OPENERS_SAMPLED = 150
UNSAFE_TOTAL = 1e8  # a total of this or more stands for an opener that can lose


class PlayedGame(NamedTuple):
    """A row of a table."""

    day: date
    setup: Setup
    answer: str
    guesses: list[str]


def read_games(table):
    with table.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            mode = "hard" if row["hard_mode"] == "yes" else "normal"
            yield PlayedGame(
                day=date.fromisoformat(row["date"]),
                setup=Setup("wordle", mode=mode),
                answer=row["answer"],
                guesses=row["guesses"].split(),
            )


def report_share(name, flags):
    print(f"  {name}: {fmean(flags):.1%} of {len(flags):,}")


def report_table(table):
    player = Player.local(stored=False)
    reviews = []
    times = []
    for game in read_games(table):
        record = build_outside_record(player, game.setup, game.guesses, [game.answer], game.day)
        review = Review(player, record)
        start = process_time()
        list(review.judge_turns(never))
        times.append(process_time() - start)
        reviews.append(review)
    for review in reviews:
        list(review.explain_turns(never))

    print(f"{table.name}: {len(reviews)} games")
    print(f"  processor time a game: {fmean(times):.3f} s, at worst {max(times):.2f} s")
    report_faulted_turns(reviews)
    report_all_turns(reviews)
    report_headlines(reviews)
    report_results(reviews)
    report_habits(reviews)
    report_false_trends(reviews)


def faulted_turns(reviews):
    """Yield the judgement of each mistake, and what the coach says of it."""
    for review in reviews:
        for turn, explanation in zip(review.turns, review.explained_turns, strict=True):
            if turn.judgement.is_mistake:
                yield turn.judgement, explanation.text


def report_faulted_turns(reviews):
    weak_splits = []
    later_weak_splits = []
    stock_phrases = []
    for judgement, text in faulted_turns(reviews):
        is_weak_split = judgement.lesson is Lesson.WEAK_SPLIT
        weak_splits.append(is_weak_split)
        if not judgement.opening:
            later_weak_splits.append(is_weak_split)
        stock_phrases.append(bool(STOCK_PHRASE.search(text)))

    report_share("faulted turns left to weak-split", weak_splits)
    report_share("the same, without openers", later_weak_splits)
    report_share("faulted turns with a stock phrase", stock_phrases)


def report_all_turns(reviews):
    best_is_worse = []
    secret_is_likely = []
    names_stranger = []
    for review in reviews:
        [secret] = review.round.secrets
        for turn, explanation in zip(review.turns, review.explained_turns, strict=True):
            best_is_worse.append(turn.best.expected > turn.played.expected)
            secret_is_likely.append(secret in turn.judgement.board.likely)
            text = f"{explanation.text} {review.summary}"
            names_stranger.append(names_a_strange_word(text, review.round))

    report_share("turns whose best is worth less than the guess", best_is_worse)
    report_share("turns at which the secret was likely", secret_is_likely)
    report_share("sentences that name a stranger", names_stranger)


def names_a_strange_word(text, round):
    """Whether a text names a word that the player neither met in the round nor would know."""
    named = {word.lower() for word in re.findall(r"\b[A-Z]{5}\b", text)}
    not_met = named - {*round.guesses, *round.secrets}
    return any(not round.rules.lexicon.is_known(word) for word in not_met)


def report_headlines(reviews):
    stories = [
        review.deciding_turn
        for review in reviews
        if review.deciding_turn.plot is not StoryKind.STEADY
    ]
    points_at_opener = [story.row == 0 for story in stories]
    blames_opener = [story.row == 0 and story.plot is not StoryKind.LUCK for story in stories]
    report_share("headlines that point at guess 1", points_at_opener)
    report_share("or blame it", blames_opener)


def report_results(reviews):
    estimate = handicap([review.record for review in reviews])
    print(f"  handicap {estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f})")

    ledgers = [review.ledger for review in reviews]
    behind_par = fmean(ledger.score - ledger.par for ledger in ledgers)
    print(f"  results: {behind_par:.2f} behind par")

    score_spread = stdev(ledger.score for ledger in ledgers)
    cost_spread = stdev(ledger.cost for ledger in ledgers)
    print(f"  standard deviation of a score {score_spread:.2f}, of a cost {cost_spread:.2f}")


def report_habits(reviews):
    lessons = Counter(judgement.lesson.value for judgement, _text in faulted_turns(reviews))
    print("  lessons:", dict(lessons.most_common()))

    records = [review.record for review in reviews]
    print("  a round:", {habit.lesson: round(habit.per_round, 3) for habit in habits(records)})


def report_false_trends(reviews):
    """Report how often a trend is claimed in rounds of a random order, which can't have one."""
    records = [review.record for review in reviews]
    rng = Random(0)
    for size in SHUFFLED_HISTORY_SIZES:
        if size <= len(records):
            claims = [claims_a_trend(rng.sample(records, size)) for _ in range(SHUFFLES)]
            report_share(f"shuffled histories of {size} with a trend", claims)


def claims_a_trend(records):
    return any(habit.trend in (Trend.IMPROVING, Trend.WORSENING) for habit in habits(records))


def read_safe_totals(file):
    totals = {}
    for line in file.read_text(encoding="utf-8").splitlines():
        opener, *_, total = line.split()
        if float(total) < UNSAFE_TOTAL:
            totals[opener] = float(total)
    return totals


def report_openers(mode, file):
    """Compare the coach's costs with the totals, for everyday openers drawn at random."""
    totals = read_safe_totals(file)
    setup = Setup("wordle", mode=mode)
    rules = Player.local(stored=False).library.rules(setup, any_word=True)
    everyday_openers = sorted(totals.keys() & rules.lexicon.everyday)
    openers = Random(0).sample(everyday_openers, OPENERS_SAMPLED)

    coach = new_coach(never, Vocabulary.EVERYDAY)
    costs = [coach.judge([Board(rules)], setup.tries, opener).cost for opener in openers]
    exact_totals = [totals[opener] for opener in openers]
    print(f"{mode} openers: correlation {correlation(costs, exact_totals):.3f}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--totals", action="append", default=[], metavar="MODE=FILE")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as home:
        os.environ["WORDGAMES_HOME"] = home  # so that no opener is known beforehand
        for table in arguments.tables:
            report_table(table)
        for argument in arguments.totals:
            mode, file = argument.split("=", 1)
            report_openers(mode, Path(file))


if __name__ == "__main__":
    main()
