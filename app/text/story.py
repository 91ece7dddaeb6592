"""Sentences about a reviewed round as a whole, and the turn that decided it."""

from collections.abc import Sequence

from app.text.figures import guess_cost_text
from app.text.games import wording_for
from app.text.habits import round_habit_text
from app.text.position import BoardPhrases, sentence
from app.text.race import race_fault
from core import Mode, Round, Rules, Setup
from core.board import unsolved_among
from core.coach.families import Family, whole_family
from core.coach.grades import LEAST_COST_OF_A_MISTAKE
from core.coach.lesson_kinds import Lesson
from core.coach.story import Story, StoryKind, Turn, ledger_of
from core.coach.thresholds import ALL_BUT_CERTAIN
from core.coach.tiles import Tile, Waste, WastedTiles
from core.ledger import GOOD
from core.phrases import a_chance, listed, number, spelled_out

_HIGHEST_WEIGHT_OF_A_RARE_SECRET = 0.25
"""A secret with at most this share of a common word's odds is called unusual."""

_NOTABLE_LUCK = 0.35
"""How many guesses one reply must save or lose for the summary to single it out."""

_LEAST_COST_OF_A_SLIP = GOOD
"""A guess that adds fewer expected guesses than this is as good as the best."""

_NEAR_MISS_CHANCE = 0.2
"""An unlucky guess with at least this chance of winning is described as having missed."""

_FAULTS = {
    Lesson.REPEAT: "{guess} had been played already",
    Lesson.OPENER: "{guess} is a weak opener",
    Lesson.FIXED_OPENING: "{guess} carried a fixed opening on too long",
    Lesson.CERTAIN_WORD: "{guess} came before a certain word",
    Lesson.WRONG_BOARD: "{guess} was tried when another board had better odds",
    Lesson.ONE_BOARD: "{guess} went for one board when it was time to probe",
    Lesson.TRAP: "{guess} risked a trap",
    Lesson.LONG_SHOT: "{guess} was a long shot",
    Lesson.KNOWN_SCORE: "the earlier rows already gave {guess}'s score",
    Lesson.ONE_COLOR: "{guess} tested one {symbol} at a time",
    Lesson.ONE_CHANGE: "{guess} changed only one {place} of an earlier row",
    Lesson.MISSED_DEDUCTION: "{guess} played what the rows together had ruled out",
    Lesson.IGNORED_CLUE: "{guess} was already ruled out",
    Lesson.MISSED_WIN: "{guess} couldn't be the {secret}, and it was time to go for the win",
    Lesson.TOO_EAGER: "{guess} went for the win too soon",
    Lesson.DEAD_LETTERS: "{guess} played what was known to be out",
    Lesson.DOUBLED: "{guess} doubled a {symbol} too soon",
    Lesson.KNOWN_LETTERS: "{guess} tested too few new letters",
    Lesson.RARE_LETTERS: "{guess} tested the wrong letters",
    Lesson.WEAK_SPLIT: "{guess} could leave too many {secret}s together",
}
_FAULTS_OF_TILES = {
    Waste.ABSENT: "{guess} reused the grey {wasted}",
    Waste.SAME_PLACE: "{guess} put {wasted} back where it couldn't be",
    Waste.DOUBLE: "{guess} doubled {wasted} too soon",
    Waste.GREEN: "{guess} played the green {wasted} again, in place of new letters",
    Waste.FOUND: "{guess} reused {wasted}, in place of new letters",
    Waste.VOWEL: "{guess} tested too many vowels",
    Waste.LETTER: "{guess} left {instead} untested",
    Waste.PLACE: "{guess} tried {wasted} in an unlikely place",
}

_CERTAIN_FAULTS = {
    Lesson.OPENER,
    Lesson.REPEAT,
    Lesson.IGNORED_CLUE,
    Lesson.MISSED_WIN,
    Lesson.DEAD_LETTERS,
}
"""The faults that no reply could make into a gamble."""

_SMALL_SLIPS = LEAST_COST_OF_A_MISTAKE
"""A round whose guesses after the opener cost less than this in all is called well played."""


# Other ways that the round could have gone


def rematch_text(rematch: Round, played: Round) -> str:
    """Return a sentence that lists the guesses that the solver would have played.

    `rematch` is the solver's round against the same secrets as the player's round, `played`. A word
    that the player is unlikely to know is written as "a rare word".
    """
    phrases = BoardPhrases(rematch.boards[0], seen=played.guesses + played.secrets)
    names = [
        phrases.name(guess) if phrases.is_known(guess) else f"a rare {phrases.noun}"
        for guess in rematch.guesses
    ]
    return f"The solver would have played {', '.join(names)}."


# The summary


def summary(
    story: Story,
    turns: Sequence[Turn],
    round: Round,
    setup: Setup,
    *,
    gave_up: bool,
    unknown_secret: str,
) -> str:
    """Return a few sentences on what decided a round, and on its secret if that was unusual.

    `story` says which turn mattered most, and why. `unknown_secret` is a secret of this round that
    our dictionary lacks, or "" if there is none.
    """
    sentences = ["You gave up."] if gave_up else []
    what_decided_it = _Headline(story, turns, round, setup).text()
    sentences.append(what_decided_it)
    if habit := round_habit_text(turns):
        sentences.append(habit)

    rare_secret = _first_rare_secret(round)
    if unknown_secret:
        sentences.append(query_unknown_secret(round.rules, unknown_secret))
    elif rare_secret:
        name = round.rules.capital(rare_secret)
        sentences.append(f"{name} is an unusual answer.")
    return " ".join(sentences)


def query_unknown_secret(rules: Rules, secret: str) -> str:
    return f"{rules.capital(secret)} isn't in our dictionary. Is it mistyped?"


def describe_fault(turn: Turn, setup: Setup) -> str:
    """Return a clause on what was wrong with a guess, such as "FUZZY is a weak opener"."""
    judgement = turn.judgement
    lesson = judgement.lesson
    rules = judgement.rules
    played = rules.capital(turn.played.guess)
    if lesson is Lesson.RACE:
        return race_fault(judgement)
    if judgement.joint and lesson is Lesson.WEAK_SPLIT:
        return f"{played} was likely to tell you too little about board {judgement.board_number}"
    if judgement.joint and lesson is Lesson.MISSED_WIN:
        return f"{played} passed up a chance to win board {judgement.board_number}"
    if judgement.counts and lesson is Lesson.MISSED_WIN:
        return f"{played} passed up a chance to win"
    if judgement.counts and lesson is Lesson.WEAK_SPLIT:  # its reply may have been lucky
        return f"{played} was likely to tell you too little"
    if judgement.counts and lesson is Lesson.TRAP:
        return f"{played} ran {a_chance(judgement.played.risk)} of losing"
    if lesson is Lesson.LONG_SHOT and not rules.lexicon.weights:
        is_an_answer = judgement.played.candidate
        if not is_an_answer:
            return f"{played} isn't on the list of possible answers"
    if lesson is Lesson.WEAK_SPLIT and judgement.lost_chance_decided:
        return f"{played} wasn't the likeliest {rules.secret_name}"
    if judgement.wasted_tiles:
        return _describe_wasted_tiles(judgement.wasted_tiles, played, rules)
    if lesson is Lesson.WEAK_SPLIT and judgement.costliest_group:
        words = spelled_out(len(judgement.costliest_group), rules.secret_name)
        return f"{played} would have got the same reply from {words}"
    symbol = wording_for(setup.game, rules).symbol_noun
    return _FAULTS[lesson].format(
        guess=played,
        symbol=symbol,
        secret=rules.secret_name,
        place=rules.symbol_name,
    )


def _describe_wasted_tiles(wasted: WastedTiles, played: str, rules: Rules) -> str:
    def letters_of(tiles: Sequence[Tile]) -> str:
        names = dict.fromkeys(rules.name(tile.letter) for tile in tiles)
        return listed(names) if names else ""

    return _FAULTS_OF_TILES[wasted.waste].format(
        guess=played,
        wasted=letters_of(wasted.tiles),
        instead=letters_of(wasted.instead),
    )


def _first_rare_secret(round: Round) -> str | None:
    """Return the first of a round's secrets that few people would set, if there is one."""
    for secret in round.secrets:
        if round.rules.lexicon.weight(secret) <= _HIGHEST_WEIGHT_OF_A_RARE_SECRET:
            return secret
    return None


class _Headline:
    """Builds the main sentences of a round's summary, about the turn that mattered most.

    `story` gives that turn's row, and the reason that it mattered: a trap, a mistake or luck.
    """

    def __init__(self, story: Story, turns: Sequence[Turn], round: Round, setup: Setup) -> None:
        """Prepare to describe the turn that mattered most in a reviewed round.

        `story` has that turn's row, and the reason that it mattered: a trap, a mistake or luck.
        """
        self._kind = story.plot
        self._turns = turns
        self._round = round
        self._setup = setup
        self._turn = turns[story.row]
        """The turn that mattered most, which the sentences are about."""
        self._guess_number = story.row + 1
        self._phrases = BoardPhrases(self._turn.judgement.board, seen=round.guesses + round.secrets)
        self._played = self._phrases.name(self._turn.played.guess)
        """That turn's guess, as it is written in a sentence."""

    def text(self) -> str:
        """Return a sentence or two on what decided the round: a trap, a mistake or luck."""
        if self._kind is StoryKind.TRAP:
            return self._describe_trap()
        if self._kind in (StoryKind.RISK, StoryKind.MISTAKE):
            return self._describe_mistake()

        # The adversary chooses its replies to be unhelpful, so against it there is no luck.
        luck_decided = self._kind is StoryKind.LUCK and not self._round.adversary
        if len(self._turns) == 1:  # one guess shows too little skill to praise
            if luck_decided:
                return self._describe_luck()
            return f"{self._played} was the only guess."
        was_a_slip = self._turn.judgement.is_mistake and not self._turn.judgement.opening
        if not luck_decided or (was_a_slip and self._turn.saved < 0):  # that wasn't only bad luck
            return self._praise_play()
        if was_a_slip and self._turn.won:
            return self._describe_lucky_win()
        return f"{self._praise_play()} {self._describe_luck()}"

    @property
    def _odds(self) -> str:
        chance = self._turn.played.chance
        return a_chance(chance) if chance else "next to no chance"

    def _describe_trap(self) -> str:
        """Return how the turn led into a trap, and whether a better guess would have avoided it.

        A trap is a family of similar words, such as _ATCH, that outnumber the tries left. For
        example: "Lost on guess 3: MATCH left five _ATCH words for three tries."
        """
        turn = self._turn
        assert turn.trapped

        ran_out_of_tries = self._round.tries_left == 0 and not self._round.won
        if ran_out_of_tries:
            lead = f"Lost on guess {self._guess_number}"
        else:
            lead = f"The trap closed on guess {self._guess_number}"

        tries_before = turn.judgement.tries or 0  # never None here, since a trap needs a limit
        trap = f"{self._played} left {self._words_in_trap(turn.trapped)}"
        trap += f" for {spelled_out(tries_before - 1, 'try')}"
        if self._setup.mode is not Mode.NORMAL:
            trap += " in hard mode"

        could_be_foreseen = turn.judgement.is_mistake and not turn.judgement.opening
        story = f"{lead}: {trap}." if could_be_foreseen else f"{lead}, by bad luck: {trap}."
        return f"{story} You got out in time." if self._round.won else story

    def _words_in_trap(self, family: Family) -> str:
        """Return a phrase that counts the look-alikes, by the widest pattern that they share."""
        return self._phrases.count_family(whole_family(self._turn.boards[0]) or family)

    def _describe_mistake(self) -> str:
        """Return a sentence on the mistake that lost the round, or that cost the most guesses."""
        turn = self._turn
        fault = describe_fault(turn, self._setup)
        risk_lost_the_round = self._kind is StoryKind.RISK
        had_luck_overall = self._round.won and ledger_of(self._turns).saved > 0
        if turn.won or (turn.came_off and had_luck_overall):
            return self._describe_lucky_mistake(fault)
        could_still_be_won = turn.played.risk < 1
        is_one_wordle_board = len(turn.boards) == 1 and not turn.judgement.counts
        if risk_lost_the_round and could_still_be_won and not is_one_wordle_board:
            return f"Guess {self._guess_number} did the most damage: {fault}."
        if risk_lost_the_round:
            return f"Lost on guess {self._guess_number}: {fault}."
        return f"Guess {self._guess_number} cost the most, {guess_cost_text(turn.cost)}: {fault}."

    def _describe_lucky_mistake(self, fault: str) -> str:
        """Return a sentence on a mistake whose reply made up for it."""
        turn = self._turn
        if turn.won:
            return self._describe_lucky_win()
        is_one_wordle_board = len(turn.boards) == 1 and not turn.judgement.counts
        if turn.judgement.lesson in _CERTAIN_FAULTS or not is_one_wordle_board:
            return f"{sentence(fault)} You got away with it, thanks to a lucky reply."
        left = BoardPhrases(turn.boards[0]).count_left
        return f"{self._played} was risky, but it came off: it left only {left}."

    def _describe_lucky_win(self) -> str:
        """Return a sentence on a winning guess that was a slip or a mistake all the same."""
        judgement = self._turn.judgement
        if judgement.lesson is Lesson.LONG_SHOT or judgement.lost_chance_decided:
            best = self._phrases.name(judgement.best.guess)
            return f"{self._played} won, though {best} was the better bet."
        lucky_win = f"A lucky {number(len(self._turns))}: {self._played} had {self._odds}"
        if judgement.cost < LEAST_COST_OF_A_MISTAKE:
            return f"{lucky_win}."
        return f"{lucky_win}, and a miss would have told you too little."

    def _praise_play(self) -> str:
        """Return a sentence of praise for a round of several guesses with no mistake."""
        opener, *later_turns = self._turns
        cost = sum(turn.cost for turn in later_turns)
        slips = [turn for turn in later_turns if turn.judgement.is_mistake and not turn.won]
        if slips and cost >= _SMALL_SLIPS:
            fault = describe_fault(max(slips, key=lambda turn: turn.cost), self._setup)
            return f"No real mistake, only small slips. One of them: {fault}."
        if max(turn.cost for turn in later_turns) >= _LEAST_COST_OF_A_SLIP:
            if self._round.won:
                return f"A well-played {number(len(self._turns))}."
            return "You made no real mistake."
        if opener.cost >= _LEAST_COST_OF_A_SLIP:
            return "Every guess after the opener was a good one."
        return "Every guess was a good one."

    def _describe_luck(self) -> str:
        """Return a sentence on how lucky or unlucky the reply to the turn's guess was.

        Luck is measured by `turn.saved`, the number of guesses that the reply saved compared with
        an average reply.
        """
        turn = self._turn
        chance = turn.played.chance  # of winning with this guess
        was_lucky = turn.saved > 0
        if turn.won:  # the luck was in hitting the secret
            return f"Luck helped: {self._played} had {self._odds}."

        # This turn was the luckiest or the unluckiest. If its luck is small, no turn stands out.
        if abs(turn.saved) < _NOTABLE_LUCK:
            if self._round.won and was_lucky:
                return "Luck helped a little at each turn."
            return "No reply brought much luck."

        if len(self._round.boards) > 1:
            return self._describe_luck_on_several_boards()

        board_after_reply = turn.boards[0]
        candidates = BoardPhrases(board_after_reply).count_left  # such as "three words"
        if was_lucky:
            return f"Luck helped: {self._played} left only {candidates}."
        if chance >= _NEAR_MISS_CHANCE:
            return f"Luck didn't help: {self._played} had {a_chance(chance)}, and missed."
        return f"It was bad luck that {self._played} left {candidates}."

    def _describe_luck_on_several_boards(self) -> str:
        """Return a sentence on a notably lucky or unlucky turn of a round on several boards."""
        turn = self._turn
        chance = turn.played.chance
        was_lucky = turn.saved > 0
        unsolved = unsolved_among(turn.boards)
        won_a_board = len(unsolved) < len(turn.judgement.unsolved)
        if won_a_board and was_lucky and chance < ALL_BUT_CERTAIN:
            return f"Luck helped: {self._played} won a board with {self._odds}."
        if not won_a_board and not was_lucky and chance >= _NEAR_MISS_CHANCE:
            return f"Luck didn't help: {self._played} had {a_chance(chance)}, and missed."

        certain_count = sum(len(board.likely) == 1 for board in unsolved)
        if was_lucky and certain_count:
            return f"Luck helped: {self._played} left {spelled_out(certain_count, 'word')} certain."
        if was_lucky:
            return f"Luck helped: {self._played} told you more than it usually would."
        return f"It was bad luck that {self._played} told you less than it usually would."
