"""The headline of a review with an opponent: where the duel or the match was won or lost."""

from app.text.games import wording_for
from app.text.position import BoardPhrases
from app.text.rounds import likely_left
from app.text.story import describe_fault, query_unknown_secret
from core import Board, Game, Record, Source
from core.coach.race_story import Cause, RaceStory, Swing
from core.coach.story import Turn
from core.phrases import a_chance, percent

_NEAR_MISS = 0.2
"""A wrong guess that had at least this chance is described as having missed."""

_ALL_BUT_SETTLED = 0.05
_LARGE_SWING = 0.1
"""A large swing that leaves the result all but settled is where the race was won or lost."""


def rivals_guess_text(game: Game, rival: str, board: Board) -> str:
    """Return a line on the last guess of the rival's board, with its reply and what that left."""
    rules = board.rules
    clue = board.clues[-1]
    played = f"{rival} played {rules.capital(clue.guess)}"
    if board.solved:
        return f"{played}, and was right."
    reply = wording_for(game, rules).describe_reply(rules, clue)
    return f"{played}: {reply}. {likely_left(board)}."


def race_summary(story: RaceStory, record: Record, *, unknown_secret: str) -> str:
    """Return a sentence on the result and what decided it, and one on any other bad mistake.

    `unknown_secret` is a side's secret that our dictionary lacks, or "" if there is none.
    """
    sentences = [_headline(story, record)]
    mistake = story.worst_mistake
    if mistake and mistake != story.deciding_swing:
        mattered = story.went_badly or story.is_drawn or mistake.size >= _LARGE_SWING
        if mattered:
            sentences.append(_describe_other_mistake(story, mistake, record))
    if unknown_secret:
        sentences.append(query_unknown_secret(story.duel.player.rules, unknown_secret))
    return " ".join(sentences)


def _headline(story: RaceStory, record: Record) -> str:
    if story.stopped_early:
        return f"{_why_it_stopped(record)}, with your chance at {percent(story.last_chance)}."
    if story.is_drawn:
        if record.setup.is_match:
            return "The match was drawn."
        return f"Drawn: you each found the other's word on guess {record.turns}."
    if not story.is_decided:
        return _describe_game_of_match(story, record)

    result = "lost" if story.went_badly else "won"
    swing = story.deciding_swing
    if swing is None:
        contest = "match" if record.setup.is_match else "duel"
        return f"The {contest} was all but {result} before this game's first guess."
    lead = f"The match was {result}" if record.setup.is_match else result.capitalize()
    if swing.cause is Cause.GIVING_UP:
        return f"{lead} when {_who_gave_up(swing)} gave up."
    settled_it = abs(swing.after - story.last_chance) <= _ALL_BUT_SETTLED
    if not settled_it or swing.size < _LARGE_SWING:
        lead += ", above all"
    lead += f" on {_name_move(swing)}"
    if not _found_the_secret(story, swing):
        lead += f", as your chance {_change(swing.before, swing.after)}"
    return f"{lead}: {_what_happened(story, swing, record)}."


def _why_it_stopped(record: Record) -> str:
    if record.source is Source.OUTSIDE:
        return "The duel was left unfinished"
    who = "Your rival" if record.rival_resigned else "You"
    return f"{who} dropped out" if record.absence else f"{who} gave up"


def _describe_game_of_match(story: RaceStory, record: Record) -> str:
    """Return what a game did to the chance of winning a match that has more games to come."""
    swing = story.deciding_swing
    if swing is None:
        return f"This game left your chance of winning the match at {percent(story.last_chance)}."
    change = f"Your chance of winning the match {_change(story.first_chance, story.last_chance)}"
    if swing.cause is Cause.GIVING_UP:
        return f"{change}, above all when {_who_gave_up(swing)} gave up."
    return f"{change}, above all on {_name_move(swing)}: {_what_happened(story, swing, record)}."


def _describe_other_mistake(story: RaceStory, mistake: Swing, record: Record) -> str:
    fault = describe_fault(story.turns[mistake.row], record.setup)
    if mistake.after == 0 and story.went_badly:
        return f"Your last {percent(mistake.before)} went on {_name_move(mistake)}: {fault}."
    change = f"from {percent(mistake.before)} to {percent(mistake.after)}"
    return f"Your {_name_move(mistake)} cut your chance {change}: {fault}."


def _change(before: float, after: float) -> str:
    verb = "rose" if after > before else "fell"
    return f"{verb} from {percent(before)} to {percent(after)}"


def _name_move(swing: Swing) -> str:
    whose = "your rival's " if swing.cause is Cause.RIVAL else ""
    return f"{whose}guess {swing.row + 1}"


def _who_gave_up(swing: Swing) -> str:
    return "your rival" if swing.after > swing.before else "you"


def _board_after(story: RaceStory, swing: Swing) -> Board:
    """Return the board of the side that guessed, as the reply left it."""
    round = story.duel.rival if swing.cause is Cause.RIVAL else story.duel.player
    return round.boards[0].rewound(swing.row + 1)


def _found_the_secret(story: RaceStory, swing: Swing) -> bool:
    return swing.cause is not Cause.GUESS and _board_after(story, swing).solved


def _was_needed_gamble(turn: Turn) -> bool:
    return turn.race.overrides_speed and turn.race.is_as_good_as_best


def _what_happened(story: RaceStory, swing: Swing, record: Record) -> str:
    """Return a clause on the guess or the reply that made a swing."""
    if swing.cause is Cause.GUESS:
        return describe_fault(story.turns[swing.row], record.setup)
    after = _board_after(story, swing)
    before = after.rewound(swing.row)
    word = after.guesses[-1]
    guess = after.rules.capital(word)
    chance = before.chance(word)
    if after.solved and not chance:
        return f"{guess} was right, though it wasn't among the likely words"
    if after.solved:
        odds = a_chance(chance)
        was_needed = swing.cause is Cause.REPLY and _was_needed_gamble(story.turns[swing.row])
        if was_needed:
            return f"{guess} was a needed gamble, with {odds}, and was right"
        return f"{guess} had {odds}, and was right"

    whom = "them" if swing.cause is Cause.RIVAL else "you"
    helped_the_guesser = (swing.after > swing.before) == (swing.cause is Cause.REPLY)
    left = BoardPhrases(after).count_left
    if helped_the_guesser:
        return f"{guess} left {whom} only {left}"
    if chance >= _NEAR_MISS:
        return f"{guess} missed, with {a_chance(chance)}"
    had_one_word_left = len(before.likely) == 1
    if had_one_word_left:
        favourite = after.rules.capital(before.likely[0])
        return f"{guess} was played when only {favourite} was likely"
    return f"{guess} still left {whom} {left}"
