"""How fast a seeded sample of openers is shown to be no better than a total, beside the peer.

python -m tests.benchmarks.openers ANSWERS GUESSES TOTAL SAMPLE [PEER_BINARY]

Each side refutes the whole sample in one process, with one memo. Making its table isn't counted.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path
from random import Random

from core import Board, Lexicon, Wordle
from core.solver.exact.guess_coster import GuessCoster
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable
from tests.benchmarks.measure import run_to_end

TABLE_BYTES = 192 * 1024 * 1024
TRIES = 6


def read_words(file):
    return file.read_text().split()


def our_seconds(answers, guesses, openers, total):
    lexicon = Lexicon.of(read_words(answers), read_words(guesses))
    table = ReplyTable(Board(Wordle(lexicon)), WorkMeter(), TABLE_BYTES, extra=openers)
    cost_guess = GuessCoster(Prover(table, WorkMeter()), table.start(TRIES))

    start = time.process_time()
    for opener in openers:
        costing = cost_guess(table.column(opener), upper_bound=total)
        assert not costing.exact, f"{opener} beats {total}"
    return time.process_time() - start


def peers_seconds(peer, answers, guesses, openers, total):
    command = [peer.absolute(), "-a", guesses.absolute(), "-h", answers.absolute()]
    command += ["-t", "openers", "-b", str(total)]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "openers").write_text("\n".join(openers) + "\n")
        run = run_to_end(command, folder)

    seconds_for_each = re.findall(r"dCPU = +([\d.]+)", run.output)
    assert len(seconds_for_each) == len(openers)
    return sum(map(float, seconds_for_each))


def report(name, seconds, openers):
    print(f"{name}: {seconds:.2f} s, or {seconds / len(openers):.3f} s an opener")


def main(answers, guesses, total, sample, peer):
    openers = Random(0).sample(read_words(guesses), sample)
    report("ours", our_seconds(answers, guesses, openers, total), openers)
    if peer:
        report("the peer", peers_seconds(peer, answers, guesses, openers, total), openers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("answers", type=Path)
    parser.add_argument("guesses", type=Path)
    parser.add_argument("total", type=int)
    parser.add_argument("sample", type=int)
    parser.add_argument("peer", type=Path, nargs="?")
    main(**vars(parser.parse_args()))
