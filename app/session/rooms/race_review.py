"""The review by which racers are compared."""

from time import thread_time

from app.session.accounts.quotas import SECONDS_PER_REQUEST
from app.session.coach.review import judge_record
from app.words.library import Library
from core import Cancelled, Record, Vocabulary

RACE_VOCABULARY = Vocabulary.EVERYDAY
"""Every racer is judged beside the same words, whatever each has set."""


def review_for_race(record: Record) -> Record:
    """Return a racer's round with its verdicts, or without if they take too long to find."""
    deadline = thread_time() + SECONDS_PER_REQUEST
    rules = Library(reads_files=False).rules(record.setup, *record.secrets)
    try:
        return judge_record(record, rules, RACE_VOCABULARY, lambda: thread_time() > deadline)
    except Cancelled:
        return record
