"""The solver's commands, whole process, in turn with alex1770/wordle if it is given.

python -m tests.benchmarks.solver original|today ANSWERS GUESSES [PEER_BINARY]

The first word chooses the jobs: for the lists of 2022, or for those of 2023.
"""

import json
import os
import sys
import tempfile
from statistics import median
from typing import NamedTuple

from tests.benchmarks.measure import run_to_end
from tests.processes import GAME, ROOT, compile_program

FIGURES = ("total", "mean", "worst", "lost", "unavoidable", "proved")


class Job(NamedTuple):
    """A command of ours, and the peer's options for the same work if it can do it.

    In the command, LISTS stands for the options that give both lists, and ANSWERS for that file.
    """

    command: str
    peers_options: str | None = None


ORIGINAL_JOBS = [
    Job("solve wordle --all LISTS --opener salet", "-w salet -n8"),
    Job("solve wordle --all LISTS", "-n10"),
    Job("solve wordle --all LISTS --hard-mode --opener salet", "-H -w salet"),
    Job("solve wordle --all LISTS --hard-mode --opener salet --effort max", "-H -w salet"),
    Job("solve wordle --all LISTS --opener salet --effort exact", "-w salet"),
    Job("solve wordle --all LISTS --hard-mode --opener salet --effort exact", "-H -w salet"),
    Job("solve wordle --all LISTS --hard-mode --opener crate --effort exact", "-H -w crate"),
    Job("rank wordle LISTS", "-n1 -N1"),
    Job("rank wordle --search --top 6 LISTS"),
    Job("solve mastermind --all"),
    Job("solve mastermind --all --effort max"),
    Job("solve mastermind --all --effort exact"),
    Job("solve mastermind --all --strategy minimax"),
    Job("solve mastermind --all --colors 7 --effort exact"),
    Job("solve mastermind --all --colors 10 --no-repeats"),
    Job("solve mastermind --all --colors 10 --no-repeats --effort exact"),
    Job("solve mastermind --all --pegs 5 --colors 8"),
    Job("solve jotto --all LISTS"),
    Job("solve wordle --secrets ANSWERS"),
    Job("solve wordle --secrets ANSWERS --hard-mode"),
    Job("solve wordle --all --vocabulary everyday"),
    Job("suggest wordle"),
    Job("solve wordle plumb"),
    Job("suggest wordle --words scrabble"),
    Job("suggest wordle --words scrabble --length 11"),
]
TODAYS_JOBS = [
    Job("solve wordle --all LISTS --opener tarse --effort exact", "-w tarse"),
    Job("solve wordle --all LISTS --hard-mode --opener tarse --effort exact", "-H -w tarse"),
    Job("solve wordle --all LISTS"),
    Job("solve wordle --all LISTS --hard-mode"),
    Job("solve wordle --all LISTS --hard-mode --opener tarse"),
    Job("solve wordle --all LISTS --hard-mode --opener slate"),
    Job("solve wordle --all LISTS --hard-mode --opener crane"),
]
JOBS = {"original": ORIGINAL_JOBS, "today": TODAYS_JOBS}

# How often a job that the peer can do is run. On the lists of 2023, the peer takes minutes.
COMPARED_RUNS = {"original": 3, "today": 1}


def run_ours(job, answers, guesses):
    placeholders = {"LISTS": ["--answers", answers, "--guesses", guesses], "ANSWERS": [answers]}
    arguments = []
    for word in job.command.split():
        arguments += placeholders.get(word, [word])
    return run_to_end([*GAME, *arguments, "--json"], ROOT)


def run_peer(job, answers, guesses, peer):
    command = [peer, "-a", guesses, "-h", answers, *job.peers_options.split()]
    with tempfile.TemporaryDirectory() as folder:  # so that it has no table cached
        return run_to_end(command, folder)


def report(job, our_runs, peers_runs):
    result = json.loads(our_runs[0].output)
    figures = [f"{name} {result[name]}" for name in FIGURES if name in result]

    seconds = median(run.cpu_seconds for run in our_runs)
    megabytes = max(run.peak_megabytes for run in our_runs)
    figures += [f"{seconds:.2f} s", f"{megabytes:.0f} MB"]
    if peers_runs:
        peers_seconds = median(run.cpu_seconds for run in peers_runs)
        figures.append(f"{seconds / peers_seconds:.2f}× the peer's {peers_seconds:.2f} s")

    title = job.command.replace(" LISTS", "").replace(" ANSWERS", "")
    print(f"{title}: {', '.join(figures)}", flush=True)


def main(kind, answers, guesses, peer=None):
    compile_program()
    for job in JOBS[kind]:
        runs = COMPARED_RUNS[kind] if job.peers_options else 1
        our_runs = []
        peers_runs = []
        for _ in range(runs):
            our_runs.append(run_ours(job, answers, guesses))
            if peer and job.peers_options:
                peers_runs.append(run_peer(job, answers, guesses, peer))
        report(job, our_runs, peers_runs)


if __name__ == "__main__":
    main(sys.argv[1], *map(os.path.abspath, sys.argv[2:]))
