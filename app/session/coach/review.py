"""A finished round's review: its ledger, a lesson from each guess, and the coach's own game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from app.session.player import Player, require_over
from app.session.work import Situation, Stop, Work, crowd_scores, new_coach, secret_rating
from app.text.crowd import crowd_text
from app.text.figures import Figure
from app.text.lessons import lesson_text, played_lesson_text
from app.text.own_secret import own_secret_text
from app.text.race_story import race_summary, rivals_guess_text
from app.text.review_figures import rating_figures, tried_text
from app.text.rounds import SideNames, side_names
from app.text.story import summary
from core import (
    Board,
    Clue,
    Duel,
    Race,
    Record,
    Reply,
    Round,
    Rules,
    Setup,
    Source,
    Verdict,
    Vocabulary,
)
from core.coach.alternatives import Alternative, ranked
from core.coach.crowd import CrowdScores, has_crowd
from core.coach.lessons import Judgement
from core.coach.own_secret import SecretRating
from core.coach.race_story import RaceStory, race_story
from core.coach.story import Story, Turn, ledger_of, mean_skill, story_of
from core.ledger import Ledger
from core.ledger import luck as luck_score

MOST_LIKELY_WORDS = 50_000
"""How many likely words are listed at most. Only the largest games of codes have more."""

_STORED_DECIMALS = 4  # the decimal places to which a verdict's numbers of guesses are rounded
_CACHED_GROUPINGS = 8  # how many recent results of `Review.groups` are kept


class ExplainedTurn(NamedTuple):
    """The coach's judgement of a guess, with the text that explains it to the player."""

    judgement: Judgement
    text: str


class ReplyGroup(NamedTuple):
    """The likely candidates that would give a guess the same reply."""

    clue: Clue
    words: Sequence[str]
    """The candidates that may be shown, which leaves out the offensive ones."""
    size: int
    has_secret: bool


class LikelyWord(NamedTuple):
    """A word that may have been the secret, as far as the player could tell."""

    word: str
    chance: float
    is_secret: bool


def judge(situation: Situation, guess: str, stop: Stop) -> ExplainedTurn:
    """Compare a guess with the best one in a situation, and explain the difference."""
    coach = new_coach(stop, situation.vocabulary)
    judgement = coach.judge(situation.boards, situation.tries, guess, situation.race)
    return ExplainedTurn(judgement, lesson_text(judgement))


def judge_record(record: Record, rules: Rules, vocabulary: Vocabulary, stop: Stop) -> Record:
    """Review a finished round, and return a copy of its record with a verdict on each guess.

    Nothing is saved, so this also works for a friend's round.
    """
    turns = new_coach(stop, vocabulary).review(record.replay(rules))
    return _with_verdicts(record, list(turns))


class Review:
    """The coach's review of one of a player's finished rounds.

    It starts empty. Iterating over `run` fills in `turns`, `explained_turns` and `solvers_round`,
    for a duel or a game of a match also `race_story` and `own_secret`, and for a standard Wordle
    `crowd`.
    """

    def __init__(
        self,
        player: Player,
        record: Record,
        rules: Rules | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """Prepare an empty review of a round, or raise a `Refusal` if the round isn't over.

        `rules` defaults to the round's own, and `vocabulary` to the player's setting.
        """
        require_over(record)
        self.player = player
        self.record = record
        self.round = record.replay(rules or player.rules_of(record))
        self.duel: Duel | None = None
        """Both sides' rounds, if there was an opponent."""
        if record.rival:
            self.duel = record.replay_duel(self.round.rules, player.rival_rules(record))
        self._match_score = player.match_score_before(record)
        self.side_names = side_names(record)
        self._is_players_own = True
        """Whether the guesses are the history's owner's, and not those of a friend beside them."""
        self.race_story: RaceStory | None = None
        """How the chance of winning rose and fell."""
        self.own_secret: SecretRating | None = None
        """How hard the player's own secret was. Some games of codes have no such rating."""
        self.crowd: CrowdScores | None = None
        """An estimate of how people do on the same secret."""
        self._vocabulary = vocabulary or player.settings.vocabulary
        self.turns: list[Turn] = []
        """The coach's assessment of each guess that has been judged so far."""
        self.explained_turns: list[ExplainedTurn] = []
        """The same guesses' judgements, each with the text that explains it to the player."""
        self.solvers_round = self.round.rewound(0)
        """The coach's own game against the same secrets, as far as it has been played."""
        self._good_guesses: dict[int, list[Judgement]] = {}
        """The coach's good guesses for each row that `rank` has been through."""
        groups_in_this_round = partial(_groups_at_row, self.round)
        self.groups = lru_cache(maxsize=_CACHED_GROUPINGS)(groups_in_this_round)
        """A cached function of `(row, guess, board_index)`. It groups the candidates that a board
        had before that row by their feedback to the guess."""

    def of_other_side(self) -> "Review":
        """Return an empty review of the rival's guesses, for a friend at the same keyboard."""
        review = Review(self.player, self.record.mirrored(), vocabulary=self._vocabulary)
        review._match_score = self._match_score.mirrored()
        review.side_names = SideNames(own=self.side_names.rival, rival=self.side_names.own)
        review._is_players_own = not self._is_players_own
        return review

    def situation(self, row: int) -> Situation:
        """Return the boards and the remaining tries as they were before the guess in this row."""
        before = self.round.rewound(row)
        race = Race.before_row(self.duel, row, self._match_score) if self.duel else None
        return Situation(before.boards, before.tries_left, self._vocabulary, race=race)

    @property
    def _races(self) -> list[Race]:
        """How a duel or a match stood before each guess. A round without a rival has none."""
        if self.duel is None:
            return []
        rows = range(len(self.round.guesses))
        return [Race.before_row(self.duel, row, self._match_score) for row in rows]

    @property
    def _is_fully_judged(self) -> bool:
        """Whether the round has guesses, and every one of them has been judged."""
        return bool(self.turns) and len(self.turns) == len(self.round.guesses)

    @property
    def ledger(self) -> Ledger | None:
        """The round's score split into par, the cost of the player's decisions, and luck.

        It is None until every guess has been judged.
        """
        if not self._is_fully_judged:
            return None
        return ledger_of(self.turns)

    @property
    def skill(self) -> int | None:
        """The mean skill of the player's guesses after the first, from 0 to 99.

        It is None until every guess has been judged, and for a round with only one guess.
        """
        return mean_skill(self.turns) if self._is_fully_judged else None

    @property
    def luck(self) -> int | None:
        """How lucky the feedback was, from 0 to 99, or None until every guess has been judged."""
        if not self._is_fully_judged:
            return None
        guesses_saved_by_luck = ledger_of(self.turns).saved
        return luck_score(guesses_saved_by_luck)

    @property
    def ratings(self) -> list[Figure]:
        """The round's skill and luck from 0 to 99, as labelled values for display."""
        return rating_figures(self.skill, self.luck)

    @property
    def deciding_row(self) -> int | None:
        """The row of the player's guess that mattered most, or None until that is known."""
        if self.duel:
            return self.race_story.row_to_study if self.race_story else None
        return self.deciding_turn.row if self.deciding_turn else None

    @property
    def is_lost(self) -> bool:
        """Whether the round went badly. The last game of a match goes as the match does."""
        if self.duel is None:
            return not self.record.won
        return self.race_story is not None and self.race_story.went_badly

    @property
    def deciding_turn(self) -> Story | None:
        """The turn that decided the round and why, or None until every guess has been judged."""
        if not self._is_fully_judged:
            return None
        ran_out_of_tries = self.round.tries_left == 0 and not self.round.won
        return story_of(self.turns, lost=ran_out_of_tries)

    @property
    def summary(self) -> str:
        """A sentence or two on the round as a whole. It is empty until every turn is judged."""
        if self.duel:
            if self.race_story is None:
                return ""
            return race_summary(self.race_story, self.record, unknown_secret=self._unlisted_secret)
        deciding_turn = self.deciding_turn
        if deciding_turn is None:  # some guesses are still to be judged
            return ""
        played_elsewhere = self.record.source is Source.OUTSIDE
        # A round may also stop early because it was logged in part, or because a player dropped
        # out of a live game. Neither is described as giving up.
        gave_up = self.record.gave_up and not played_elsewhere and not self.record.absence
        unknown = self._unlisted_secret
        setup = self.record.setup
        return summary(
            deciding_turn, self.turns, self.round, setup, gave_up=gave_up, unknown_secret=unknown
        )

    @property
    def about_own_secret(self) -> str:
        """A few sentences on how hard the player's own secret was, or "" if it has no rating."""
        return own_secret_text(self.own_secret) if self.own_secret else ""

    @property
    def about_crowd(self) -> str:
        """A sentence on how people do on the same secret, or "" if there is no estimate."""
        return crowd_text(self.crowd) if self.crowd else ""

    def rivals_guesses_before(self, row: int) -> list[str]:
        """Return a line on each guess that the rival made between this row and the one before.

        The row after the player's last gets those with which the rival ended.
        """
        if self.duel is None:
            return []
        [board] = self.duel.rival.boards
        counts_before_each_row = [len(race.rival.guesses) for race in self._races]
        boundaries = [0, *counts_before_each_row, len(board.clues)]
        rivals_rows = range(boundaries[row], boundaries[row + 1])
        boards = [board.rewound(rivals_row + 1) for rivals_row in rivals_rows]
        game = self.record.setup.game
        return [rivals_guess_text(game, self.side_names.rival, board) for board in boards]

    @cached_property
    def _unlisted_secret(self) -> str:
        """The first secret that our dictionary lacks, if the game was played elsewhere."""
        setup = self.record.setup
        if not setup.has_words or self.record.source is not Source.OUTSIDE:
            return ""
        lexicon = self.player.library.rules(setup, any_word=True).lexicon
        own_secrets = self.duel.rival.secrets if self.duel else ()
        for secret in (*self.record.secrets, *own_secrets):
            if not lexicon.accepts(secret):
                return secret
        return ""

    def about(self, tried: ExplainedTurn) -> str:
        """Return the text to show for an alternative guess that `attempt` has judged."""
        return tried_text(tried.judgement, tried.text)

    def judge_turns(self, stop: Stop) -> Iterator[Turn]:
        """Judge each guess, append the result to `turns` and yield it.

        After the last guess the verdicts are saved to the history, unless `stop()` returns True.
        """
        self.turns = []
        for turn in new_coach(stop, self._vocabulary).review(self.round, self._races):
            self.turns.append(turn)
            if self._is_fully_judged and not stop():
                self._save_verdicts()
            yield turn

    def explain_turns(self, stop: Stop) -> Iterator[Turn]:
        """Judge and yield each turn, and add it with its explanation to `explained_turns`."""
        self.explained_turns = []
        for turn in self.judge_turns(stop):
            text = played_lesson_text(turn, seen=self.round.guesses + self.round.secrets)
            self.explained_turns.append(ExplainedTurn(turn.judgement, text))
            yield turn

    def explain_contest(self, stop: Stop) -> Iterator[RaceStory | SecretRating]:
        """Work out and yield `race_story` and then `own_secret`, once the turns have been judged.

        Nothing is yielded for a round without an opponent.
        """
        if self.duel is None:
            return
        coach = new_coach(stop, self._vocabulary)
        self.race_story = race_story(self.duel, self._match_score, self.turns, coach.win_chance)
        yield self.race_story
        rival = self.duel.rival
        self.own_secret = secret_rating(rival.rules, rival.secrets[0], self._usual_secrets, stop)
        if self.own_secret:
            yield self.own_secret

    @property
    def _usual_secrets(self) -> Sequence[str]:
        """The secrets that the game deals to somebody who plays alone."""
        return self.player.library.rules(self.record.setup.solo).lexicon.secrets

    def estimate_crowd(self, stop: Stop) -> Iterator[CrowdScores]:
        """Work out and yield `crowd`, if the round is a standard Wordle."""
        setup = self.record.setup
        if not has_crowd(setup):
            return
        # People's play doesn't depend on this player's mode, or on where the round was played.
        rules = self.player.library.rules(Setup(setup.game), any_word=True)
        self.crowd = crowd_scores(rules, self.round.secrets[0], stop)
        yield self.crowd

    def run(self, stop: Stop) -> Iterator[Turn | RaceStory | SecretRating | Round | CrowdScores]:
        """Carry out the whole review, yielding its progress.

        This first yields a `Turn` for each of the player's guesses, and then whatever
        `explain_contest` does. The coach then plays against the same secrets, and its `Round` is
        yielded after each of its guesses. Last comes whatever `estimate_crowd` yields.
        """
        yield from self.explain_turns(stop)
        yield from self.explain_contest(stop)
        coach = new_coach(stop, self._vocabulary)
        for round_so_far in coach.play_out(self.round.rewound(0)):
            self.solvers_round = round_so_far
            yield round_so_far
        yield from self.estimate_crowd(stop)

    def attempt(self, row: int, text: str) -> Work[ExplainedTurn]:
        """Return a job that judges an alternative guess, as if it had been played in this row.

        Raise a `Refusal` now, before the job is run, if the guess wouldn't have been allowed there.
        """
        situation = self.situation(row)
        rules = self.round.rules
        clues = situation.nearest.clues  # hard mode checks the guess against these
        guess = rules.normalize(text)
        if guess in self.round.guesses:  # the word list may lack it, if it was played anyway
            rules.obey(guess, clues)
        else:
            guess = rules.accept(text, clues)
        return lambda stop: [judge(situation, guess, stop)]

    def rank(self, row: int, stop: Stop) -> list[Alternative]:
        """Work out and return `alternatives` for a row whose guess has been judged."""
        if row not in self._good_guesses:
            situation = self.situation(row)
            coach = new_coach(stop, self._vocabulary)
            good_guesses = coach.good_guesses(situation.boards, situation.tries, situation.race)
            self._good_guesses[row] = good_guesses
        return self.alternatives(row)

    def rank_rows(self, stop: Stop) -> Iterator[list[Alternative]]:
        """Rank the alternatives in each row that has been judged, and yield them."""
        for row in range(len(self.turns)):
            yield self.rank(row, stop)

    def alternatives(self, row: int, tried: Judgement | None = None) -> list[Alternative]:
        """Return a row's good guesses and the player's, the best first, or [] before `rank`.

        `tried` is a guess that `attempt` has judged in that row, which is given its place too.
        """
        if row not in self._good_guesses:
            return []
        own = [self.turns[row].judgement]
        if tried:
            own.append(tried)
        return ranked(self._good_guesses[row], own)

    def likely_words(self, row: int, board_index: int) -> list[LikelyWord]:
        """Return a board's likely words before a row's guess, the likeliest first.

        Offensive words are left out, except for the secret. A solved board has none.
        """
        board = self.round.boards[board_index].rewound(row)
        if board.solved:
            return []
        secret = self.round.secrets[board_index]
        offensive = board.rules.lexicon.offensive
        return [
            LikelyWord(word, chance, is_secret=word == secret)
            for word, chance in islice(board.odds, MOST_LIKELY_WORDS)
            if word == secret or word not in offensive
        ]

    def _save_verdicts(self) -> None:
        """Add the verdicts to the record, and store them in the player's history."""
        self.record = _with_verdicts(self.record, self.turns)
        if self._is_players_own:
            self.player.save_review(self.record)


def _with_verdicts(record: Record, turns: list[Turn]) -> Record:
    """Return a copy of a record with its mean skill, and a verdict for each reviewed turn."""
    return replace(record, skill=mean_skill(turns), verdicts=tuple(map(_verdict, turns)))


def _verdict(turn: Turn) -> Verdict:
    """Return the part of a reviewed turn that is stored."""
    return Verdict(
        lesson=turn.judgement.lesson.value,
        skill=turn.skill,
        luck=turn.luck,
        best=turn.best.guess,
        forced=turn.judgement.forced,
        guesses_lost=round(turn.cost, _STORED_DECIMALS),
        saved=round(turn.saved, _STORED_DECIMALS),
    )


def _groups_at_row(round: Round, row: int, guess: str, board_index: int) -> list[ReplyGroup]:
    """Return one board's likely candidates before a row, grouped by their feedback to `guess`.

    The group that has the board's real secret is flagged.
    """
    board = round.boards[board_index].rewound(row)
    true_reply = board.rules.score(guess, round.secrets[board_index])
    return groups_of(board, guess, true_reply)


def groups_of(board: Board, guess: str, true_reply: Reply) -> list[ReplyGroup]:
    """Group a board's likely candidates by the feedback that each would give to a guess.

    The largest group comes first. `true_reply` is the feedback that the real secret gives, and its
    group is flagged with `has_secret`. Offensive words count in a group's size, but aren't listed.
    """
    offensive = board.rules.lexicon.offensive
    groups = []
    for reply, words in board.rules.groups(guess, board.likely).items():
        shown = [word for word in words if word not in offensive] if offensive else words
        group = ReplyGroup(Clue(guess, reply), shown, len(words), has_secret=reply == true_reply)
        groups.append(group)
    return sorted(groups, key=lambda group: -group.size)
