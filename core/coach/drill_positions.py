"""Finding the positions that drills are set in, by simulating how most people play."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from core.board import Board
from core.coach.drills import Boards, Task
from core.coach.families import largest_family, patterns_of
from core.coach.lesson_kinds import Lesson
from core.coach.recall import Recall, WeightedWords, cumulative_recall_weights, familiar_secrets
from core.coach.temptations import opening_words
from core.games.rules import Reply, Rules

_MOST_GAMES = 400  # that are played in search of one drill
_OPENERS = 20
_GOOD_OPENERS = 400  # the best words for their letters, from which the openers are picked evenly
_SMALLEST_LARGE_FAMILY = 4  # words; drills among look-alikes draw their secrets from such families
_LATEST_MIDDLE_GAME = 2  # rows played
_MOST_OBSCURE_CHANCE = 0.1  # the total probability that obscure words may have in a middle game
_MOST_SECRETS_DRAWN = 400  # in search of several boards that one opening suits
_SECOND_WORDS = 20  # the best words to follow an opener on several boards, of which one is played

RISKY_TASKS = (Task.TRAP, Task.FINISH)
_HABITS_WITH_FEW_LEFT = (Lesson.LONG_SHOT, Lesson.IGNORED_CLUE, Lesson.MISSED_WIN, Lesson.REPEAT)
_HABITS_AMONG_LOOK_ALIKES = (Lesson.TRAP, Lesson.TOO_EAGER)

_Opening = tuple[str, str]


class _WordCountRange(NamedTuple):
    """The range of the number of candidates that a drill's position may have."""

    fewest: int
    most: int


_WORDS_LEFT = {
    Task.RECALL: _WordCountRange(2, 6),
    Task.MIDDLE: _WordCountRange(4, 24),
    Task.FINISH: _WordCountRange(4, 10),
    Task.TRAP: _WordCountRange(3, 10),
    Task.SPLIT: _WordCountRange(3, 12),
    Task.ONLY: _WordCountRange(1, 1),
}
# Where replies say nothing of places, the same number of words takes longer to think through.
_WORDS_LEFT_WITHOUT_PLACES = {
    Task.RECALL: _WordCountRange(2, 4),
    Task.MIDDLE: _WordCountRange(4, 14),
    Task.FINISH: _WordCountRange(4, 8),
    Task.TRAP: _WordCountRange(3, 8),
    Task.SPLIT: _WordCountRange(3, 8),
    Task.ONLY: _WordCountRange(1, 1),
}


class _WordsOnBoards(NamedTuple):
    """The numbers of candidates with which a habit of several boards tempts."""

    first_board: _WordCountRange
    """This is the first to be drawn. The boards are shuffled afterwards."""
    other_boards: _WordCountRange


# For each habit, by the number of boards. Eight boards would take the player too long to read.
_WORDS_LEFT_ON_SEVERAL_BOARDS = {
    Lesson.FIXED_OPENING: {
        2: _WordsOnBoards(_WordCountRange(1, 2), _WordCountRange(2, 5)),
        4: _WordsOnBoards(_WordCountRange(1, 2), _WordCountRange(2, 4)),
    },
    Lesson.CERTAIN_WORD: {
        2: _WordsOnBoards(_WordCountRange(1, 1), _WordCountRange(2, 5)),
        4: _WordsOnBoards(_WordCountRange(1, 1), _WordCountRange(2, 3)),
    },
    Lesson.WRONG_BOARD: {
        2: _WordsOnBoards(_WordCountRange(2, 2), _WordCountRange(3, 6)),
        4: _WordsOnBoards(_WordCountRange(4, 6), _WordCountRange(2, 2)),
    },
    # On four boards, even a good player seldom finds a probe that is near enough to the best.
    Lesson.ONE_BOARD: {
        2: _WordsOnBoards(_WordCountRange(3, 6), _WordCountRange(3, 6)),
    },
}


def board_counts_for(habit: Lesson) -> list[int]:
    """Return the numbers of boards on which a habit of several boards has drills."""
    return list(_WORDS_LEFT_ON_SEVERAL_BOARDS[habit])


class PositionFinder(NamedTuple):
    """A source of random positions in one game, whose rounds have this many tries and boards."""

    rules: Rules
    tries: int | None
    rng: Random
    board_count: int
    recall: Recall

    def positions(self, task: Task, habit: Lesson | None) -> Iterator[Boards]:
        """Yield positions from simulated games that suit the task and the habit."""
        if habit and self.board_count > 1:
            words_left = _WORDS_LEFT_ON_SEVERAL_BOARDS[habit][self.board_count]
            return self._positions_after_opening(words_left)
        return ((board,) for board in self._positions_on_one_board(task, habit))

    def _positions_after_opening(self, words_left: _WordsOnBoards) -> Iterator[Boards]:
        """Yield positions on several boards after two opening words, as most people play them.

        Random secrets would seldom leave few words on every board. So the opening is chosen first,
        and then boards on which it leaves the wanted numbers of candidates.
        """
        for _ in range(_MOST_GAMES):
            opener = self.rng.choice(_typical_openers(self.rules))
            second_words = _second_words(self.rules, opener)
            if not second_words:
                continue
            opening = (opener, self.rng.choice(second_words))
            boards = self._draw_boards(opening, words_left)
            if len(boards) == self.board_count:
                self.rng.shuffle(boards)
                yield tuple(boards)

    def _draw_boards(self, opening: _Opening, words_left: _WordsOnBoards) -> list[Board]:
        """Return different boards that an opening could leave. There may be too few of them."""
        boards: list[Board] = []
        for secret in self._random_secrets(_MOST_SECRETS_DRAWN):
            wanted = words_left.other_boards if boards else words_left.first_board
            board = self._board_after(opening, secret, wanted)
            if board is not None and board not in boards:
                boards.append(board)
            if len(boards) == self.board_count:
                break
        return boards

    def _board_after(self, opening: _Opening, secret: str, wanted: _WordCountRange) -> Board | None:
        """Return a secret's board after an opening, or None if it wouldn't suit a drill."""
        if secret in opening:
            return None
        rules = self.rules
        opener, second_word = opening
        first_reply = rules.score(opener, secret)
        second_reply = rules.score(second_word, secret)
        board = Board(rules).with_clue(opener, first_reply).with_clue(second_word, second_reply)

        # The well-known words are far quicker to count than all the candidates.
        after_opener = _groups_after_opener(rules, opener)[first_reply]
        well_known = rules.fitting(board.clues[-1], after_opener)
        if not wanted.fewest <= len(well_known) <= wanted.most:
            return None
        return board if self._is_fair(board, Task.MIDDLE, wanted.most) else None

    def _random_secrets(self, count: int) -> list[str]:
        """Return well-known secrets, each drawn by its chance of being set."""
        secrets, cumulative_weights = _weighted_secrets(self.rules, among_look_alikes=False)
        return self.rng.choices(secrets, cum_weights=cumulative_weights, k=count)

    def _positions_on_one_board(self, task: Task, habit: Lesson | None) -> Iterator[Board]:
        """Play simulated games, and yield each position reached that suits the task and the habit.

        A position needs a suitable number of candidates, enough tries left, and no obscure words
        that a player would have to allow for. Some drills also need a family of look-alike words.
        """
        rules = self.rules
        fewest, most = self._allowed_word_count(task, habit)
        among_look_alikes = is_among_look_alikes(task, habit)
        # A family, such as _ATCH, is required only where replies depend on the letters' places,
        # and the word list says how common each word is.
        has_word_frequencies = bool(rules.lexicon.weights)
        needs_family = among_look_alikes and rules.positional and has_word_frequencies
        for _ in range(_MOST_GAMES):
            board, words_left = self._play_until(most, among_look_alikes)
            if len(words_left) < fewest:
                continue
            if needs_family and len(largest_family(rules, words_left).words) < fewest:
                continue
            if board.solved or not self._has_tries_for(board, task):
                continue
            if task is Task.MIDDLE and self._is_past_middle_game(board):
                continue
            if self._is_fair(board, task, most):
                yield board

    def _allowed_word_count(self, task: Task, habit: Lesson | None) -> _WordCountRange:
        """Return the fewest and the most candidates that a position may have, for this drill.

        `habit` is the kind of mistake that the drill should tempt the player to make, if any. Some
        mistakes need a particular number of candidates, which then overrides the task's range.
        """
        if habit in _HABITS_WITH_FEW_LEFT:
            return _WordCountRange(fewest=2, most=5)
        if habit in _HABITS_AMONG_LOOK_ALIKES:
            return _WordCountRange(fewest=3, most=9)
        if self.rules.positional:
            return _WORDS_LEFT[task]
        return _WORDS_LEFT_WITHOUT_PLACES[task]

    def _play_until(
        self, max_candidates: int, among_look_alikes: bool
    ) -> tuple[Board, Sequence[str]]:
        """Simulate a game until at most `max_candidates` well-known candidates remain.

        Return the board and those candidates. The game is played as most people play: a typical
        first guess, and then any well-known word that fits. With `among_look_alikes`, the secret is
        drawn from the words that have many look-alikes.
        """
        rules = self.rules
        secrets, cumulative_weights = _weighted_secrets(rules, among_look_alikes)
        [secret] = self.rng.choices(secrets, cum_weights=cumulative_weights)
        opener = self.rng.choice(_typical_openers(rules))
        reply = rules.score(opener, secret)
        board = Board(rules).with_clue(opener, reply)
        words_left = _groups_after_opener(rules, opener)[reply]
        while len(words_left) > max_candidates:
            weights = cumulative_recall_weights(rules, words_left, self.recall)
            [guess] = self.rng.choices(words_left, cum_weights=weights)
            board = board.with_clue(guess, rules.score(guess, secret))
            words_left = rules.fitting(board.clues[-1], words_left)
        return board, words_left

    def _has_tries_for(self, board: Board, task: Task) -> bool:
        """Whether a round has enough tries left for a drill's task.

        `Task.ONLY` asks for the one word that is left, which takes one try. Other tasks take two.
        """
        asks_for_last_word = task is Task.ONLY
        if not self.tries:  # a round with unlimited tries is used for no other task
            return asks_for_last_word
        tries_left = self.tries - len(board.clues)
        tries_needed = 1 if asks_for_last_word else 2
        return tries_left >= tries_needed

    def _is_past_middle_game(self, board: Board) -> bool:
        """Whether too many rows have been played for a drill about the middle of a round."""
        if not self.rules.positional:  # where places don't count, as in Jotto, any row will do
            return False
        return len(board.clues) > _LATEST_MIDDLE_GAME

    def _is_fair(self, board: Board, task: Task, max_candidates: int) -> bool:
        """Whether at most `max_candidates` candidates remain, and obscure words can be ignored.

        A middle-game drill tolerates a small chance of an obscure secret. Other drills allow none.
        """
        if len(board.likely) > max_candidates:
            return False
        is_known = self.rules.lexicon.is_known
        chance_of_obscure_word = sum(chance for word, chance in board.odds if not is_known(word))
        allowed_chance = _MOST_OBSCURE_CHANCE if task is Task.MIDDLE else 0
        return chance_of_obscure_word <= allowed_chance


def is_among_look_alikes(task: Task, habit: Lesson | None) -> bool:
    """Whether a drill needs a position in which the words that are left look alike."""
    return task in RISKY_TASKS or habit in _HABITS_AMONG_LOOK_ALIKES


@lru_cache(maxsize=8)
def _weighted_secrets(rules: Rules, among_look_alikes: bool) -> WeightedWords:
    """Return the well-known secrets, with the cumulative weights that a random draw needs.

    With `among_look_alikes`, only words that differ from many others in a single place, such as
    the _IGHT words, are kept. That is skipped if there are none, or if places don't matter in the
    game.
    """
    words = familiar_secrets(rules)
    if among_look_alikes and rules.positional:
        family_members = _in_large_families(words)
        if family_members:
            words = family_members
    weights = [rules.lexicon.weight(word) for word in words]
    cumulative_weights = list(accumulate(weights))
    return WeightedWords(words, cumulative_weights)


def _in_large_families(words: Sequence[str]) -> list[str]:
    """Return the words that match several others in all but one position, as in _ATCH."""
    sizes = Counter(pattern for word in words for pattern in patterns_of(word))
    large = {pattern for pattern, size in sizes.items() if size >= _SMALLEST_LARGE_FAMILY}
    return [word for word in words if not large.isdisjoint(patterns_of(word))]


@lru_cache(maxsize=8)
def _typical_openers(rules: Rules) -> list[str]:
    """Return a small, evenly spaced sample of the first guesses that people typically play.

    In a word game they are taken from the words whose distinct letters are the commonest. In a game
    without words, they are taken from all the codes.
    """
    words = familiar_secrets(rules)
    if rules.has_words:
        counts = Counter(letter for word in words for letter in set(word))

        def commonness_of_letters(word: str) -> int:
            return sum(counts[letter] for letter in set(word))

        words = sorted(words, key=commonness_of_letters, reverse=True)[:_GOOD_OPENERS]
    step = len(words) // _OPENERS + 1  # large enough to pick at most `_OPENERS` words
    return words[::step]


@lru_cache(maxsize=4 * _OPENERS)
def _second_words(rules: Rules, opener: str) -> list[str]:
    """Return the best words to follow an opener, in a fixed opening that has a third word too.

    In a language such as Spanish, the second word must reuse a vowel to leave enough for a third.
    """
    all_new = opening_words(rules, [opener])
    seconds = all_new + opening_words(rules, [opener], reused=1)

    def leaves_a_third(second_word: str) -> bool:
        letters = set(second_word)
        return any(letters.isdisjoint(word) for word in all_new)

    return list(islice(filter(leaves_a_third, seconds), _SECOND_WORDS))


@lru_cache(maxsize=4 * _OPENERS)
def _groups_after_opener(rules: Rules, opener: str) -> Mapping[Reply, Sequence[str]]:
    """Return the well-known secrets, grouped by their reply to a first guess."""
    return rules.groups(opener, familiar_secrets(rules))
