"""A finished round's review: its ledger, a lesson from each guess, and the coach's own game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from app.session.player import Player, require_over
from app.session.work import Situation, Stop, Work, new_coach
from app.text.figures import Figure
from app.text.lessons import lesson_text
from app.text.story import score_figures, summary, tried_text
from core import Board, Clue, Record, Reply, Round, Rules, Source, Verdict, Vocabulary
from core.coach.lessons import Judgement
from core.coach.story import Story, Turn, ledger_of, mean_skill, story_of
from core.ledger import Ledger, luck

_STORED_DIGITS = 4  # of a verdict's cost and saving


class ExplainedTurn(NamedTuple):
    """The coach's judgement of a guess, with its lesson in words."""

    judgement: Judgement
    text: str


class ReplyGroup(NamedTuple):
    """The likely candidates that would give a guess the same reply."""

    clue: Clue
    words: Sequence[str]
    """The candidates that may be shown, which leaves out the offensive ones."""
    size: int
    has_secret: bool


def judge(situation: Situation, guess: str, stop: Stop) -> ExplainedTurn:
    """Compare a guess with the best one in a situation, and explain the difference."""
    coach = new_coach(stop, situation.vocabulary)
    return _explained(coach.judge(situation.boards, situation.tries, guess))


def judged(record: Record, rules: Rules, vocabulary: Vocabulary, stop: Stop) -> Record:
    """Return anybody's finished round with its verdicts, without saving them."""
    turns = new_coach(stop, vocabulary).review(record.replay(rules))
    return _with_verdicts(record, list(turns))


class Review:
    """The review of one of a player's finished rounds. It fills in as `run` works through it."""

    def __init__(
        self,
        player: Player,
        record: Record,
        rules: Rules | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """The rules default to the record's own, and the vocabulary to the player's."""
        require_over(record)
        self.player = player
        self.record = record
        self.round = record.replay(rules or player.rules_of(record))
        self._vocabulary = vocabulary or player.settings.vocabulary
        self.turns: list[Turn] = []
        self.lessons: list[ExplainedTurn] = []
        self.rematch = self.round.rewound(0)
        """The coach's own game against the same secrets, as far as it has been played."""
        self.groups = lru_cache(maxsize=8)(partial(_groups_at_row, self.round))
        """A function of a row, a guess and a board's number: the guess's groups, largest first."""

    def situation(self, row: int) -> Situation:
        """Return what the player could see before the guess in this row."""
        before = self.round.rewound(row)
        return Situation(before.boards, before.tries_left, self._vocabulary)

    @property
    def ledger(self) -> Ledger | None:
        """The round's ledger, or None until every turn is judged."""
        if not self.turns or len(self.turns) != len(self.round.guesses):
            return None
        return ledger_of(self.turns)

    @property
    def skill(self) -> int | None:
        """The round's skill. It is None until every turn is judged, or if all were forced."""
        return mean_skill(self.turns) if self.ledger else None

    @property
    def luck(self) -> int | None:
        """The round's luck, or None until every turn is judged."""
        ledger = self.ledger
        return luck(ledger.saved) if ledger else None

    @property
    def figures(self) -> list[Figure]:
        """The round's skill and luck as they are shown."""
        return score_figures(self.skill, self.luck)

    @property
    def story(self) -> Story | None:
        """What decided the round, or None until every turn is judged."""
        if not self.ledger:
            return None
        ran_out_of_tries = self.round.tries_left == 0 and not self.round.won
        return story_of(self.turns, lost=ran_out_of_tries)

    @property
    def summary(self) -> str:
        """A sentence or two on the round as a whole. It is empty until every turn is judged."""
        story = self.story
        if not story:
            return ""
        played_elsewhere = self.record.source is Source.OUTSIDE
        gave_up = self.record.gave_up and not played_elsewhere and not self.record.absence
        unknown = self._unlisted_secret if played_elsewhere else ""
        setup = self.record.setup
        return summary(story, self.turns, self.round, setup, gave_up=gave_up, unknown=unknown)

    @cached_property
    def _unlisted_secret(self) -> str:
        """The first of the round's secrets that isn't in the dictionary, or else nothing."""
        setup = self.record.setup
        if not setup.has_words:
            return ""
        lexicon = self.player.library.rules(setup, any_word=True).lexicon
        for secret in self.record.secrets:
            if not lexicon.accepts(secret):
                return secret
        return ""

    def about(self, tried: ExplainedTurn) -> str:
        """Return what to tell the player of a guess that they tried in a row's place."""
        return tried_text(tried.judgement, tried.text)

    def judge_turns(self, stop: Stop) -> Iterator[Turn]:
        """Judge and yield each turn, and save the verdicts once they are all there."""
        self.turns = []
        for turn in new_coach(stop, self._vocabulary).review(self.round):
            self.turns.append(turn)
            if self.ledger and not stop():
                self._save_verdicts()
            yield turn

    def explain_turns(self, stop: Stop) -> Iterator[Turn]:
        """Judge and yield each turn as `judge_turns` does, and put its lesson into words."""
        self.lessons = []
        for turn in self.judge_turns(stop):
            self.lessons.append(_explained(turn.judgement))
            yield turn

    def run(self, stop: Stop) -> Iterator[Turn | Round]:
        """Do the whole review. Yield each turn, and then the coach's own game as it grows."""
        yield from self.explain_turns(stop)
        coach = new_coach(stop, self._vocabulary)
        for rematch in coach.play_out(self.round.rewound(0)):
            self.rematch = rematch
            yield rematch

    def attempt(self, row: int, text: str) -> Work[ExplainedTurn]:
        """Return the work of judging another guess in a row's place.

        Raises a `Refusal` at once if the guess couldn't have been played there.
        """
        situation = self.situation(row)
        guess = self.round.rules.accept(text, situation.nearest.clues)
        return lambda stop: [judge(situation, guess, stop)]

    def _save_verdicts(self) -> None:
        """Add the verdicts to the record, and store them in the player's history."""
        self.record = _with_verdicts(self.record, self.turns)
        self.player.save_review(self.record)


def _explained(judgement: Judgement) -> ExplainedTurn:
    """Return a judgement together with its lesson in words."""
    return ExplainedTurn(judgement, lesson_text(judgement))


def _with_verdicts(record: Record, turns: list[Turn]) -> Record:
    """Return a record with the skill and the verdicts of its reviewed turns."""
    return replace(record, skill=mean_skill(turns), verdicts=tuple(map(_verdict, turns)))


def _verdict(turn: Turn) -> Verdict:
    """Return the part of a reviewed turn that is stored."""
    return Verdict(
        lesson=turn.judgement.lesson.value,
        skill=turn.skill,
        luck=turn.luck,
        best=turn.best.guess,
        forced=turn.judgement.forced,
        guesses_lost=round(turn.cost, _STORED_DIGITS),
        saved=round(turn.saved, _STORED_DIGITS),
    )


def _groups_at_row(round: Round, row: int, guess: str, board_number: int) -> list[ReplyGroup]:
    """Return the groups that a guess would have made on one board, in this row's place."""
    board = round.boards[board_number].rewound(row)
    true_reply = board.rules.score(guess, round.secrets[board_number])
    return groups_of(board, guess, true_reply)


def groups_of(board: Board, guess: str, true_reply: Reply) -> list[ReplyGroup]:
    """Return the groups that a guess makes of a board's likely candidates, the largest first."""
    offensive = board.rules.lexicon.offensive
    groups = []
    for reply, words in board.rules.groups(guess, board.likely).items():
        shown = [word for word in words if word not in offensive] if offensive else words
        group = ReplyGroup(Clue(guess, reply), shown, len(words), has_secret=reply == true_reply)
        groups.append(group)
    return sorted(groups, key=lambda group: -group.size)
