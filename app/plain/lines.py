"""The lines that the line mode prints about a round. They read well aloud, and need no colour."""

from collections.abc import Sequence

from app.plain.activity import Lines
from app.session.coach.review import ReplyGroup
from app.session.player import RoundEndStats
from app.session.work import Stop, Work
from app.text.advice import describe
from app.text.aids import Aid, AidLine
from app.text.games import wording_for
from app.text.remark import BoardMessage
from app.text.rounds import labelled_boards, meaning, outcome, round_name, some_candidates
from core import (
    Advice,
    Board,
    Clue,
    Game,
    GameError,
    Mark,
    Notes,
    Record,
    Round,
    Rules,
    Setup,
    Stats,
    format_guess_stats,
)
from core.board import found_so_far
from core.phrases import counted

LONGEST_LIST = 100
"""The most words that a list has, unless the player asks for all of it."""

_MOST_SUGGESTIONS = 3
_MOST_WORDS_OF_A_GROUP = 12


def read_number(text: str, highest: int, noun: str) -> int:
    """Parse a number from 1 to `highest`, by which the player chose an item from a list.

    Raise `GameError` for any other text. `noun` names the item in its message, such as "row".
    """
    if highest == 0:  # the list is empty
        raise GameError(f"There is no {noun}")
    choices = [str(number) for number in range(1, highest + 1)]
    if text not in choices:
        raise GameError(f"Give a {noun} from 1 to {highest}")
    return int(text)


# The start of a round


def welcome(setup: Setup, rules: Rules) -> Lines:
    """Greet the player, and explain the game's rules."""
    wording = wording_for(setup.game, rules)
    title = "Bulls and Cows" if setup.is_bulls_and_cows else setup.game.title()
    yield f"Welcome to {title}!"
    yield wording.rules.format(length=rules.length, symbols=wording.list_symbols(rules))
    if setup.is_duel:
        yield "In a duel you take turns, and the first to name the other's word wins."
    if setup.is_match:
        yield "In a match you make a code and break one, in turn. The fewest guesses in all wins."


def heading_text(record: Record) -> str:
    """Return a round's game, variant and tries, as one sentence."""
    setup = record.setup
    parts = [setup.game.title()]
    name = round_name(record, with_tries=False)
    if name:
        parts.append(name)
    parts.append(counted(setup.tries, "try") if setup.tries else "no limit on tries")
    return f"{', '.join(parts)}."


# Clues, and what they leave


def clue_text(game: Game, rules: Rules, clue: Clue) -> str:
    """Return a guess with its reply in words: "WORLD: 2 in common."."""
    guess = rules.capital(clue.guess)
    reply = wording_for(game, rules).describe_reply(rules, Clue(guess, clue.reply))
    return f"{guess}: {reply}."


def latest_feedback(game: Game, round: Round, *, with_count: bool) -> Lines:
    """Yield each board's feedback on the latest guess, and what is left on it.

    What is left is its ruled-out symbols and, if `with_count` is set, its number of candidates.
    """
    for label, board in labelled_boards(round.boards):
        was_solved_earlier = len(board.clues) < len(round.guesses)
        if was_solved_earlier:
            continue
        yield label + clue_text(game, board.rules, board.clues[-1])
        if not board.solved and not round.over:
            yield from _what_is_left_on(board, label, with_count=with_count)


def guesses_so_far(game: Game, boards: Sequence[Board], lead: str) -> Lines:
    """Yield a line for each clue of each board, beginning with `lead`, such as "You guessed"."""
    for label, board in labelled_boards(boards):
        for past_clue in board.clues:
            yield f"{label}{lead} {clue_text(game, board.rules, past_clue)}"


def what_is_left(boards: Sequence[Board], *, with_count: bool = True) -> Lines:
    """Yield each unsolved board's ruled-out symbols and, optionally, its number of candidates."""
    for label, board in labelled_boards(boards):
        if not board.solved:
            yield from _what_is_left_on(board, label, with_count=with_count)


def _what_is_left_on(board: Board, label: str, *, with_count: bool) -> Lines:
    """Yield one line with a board's ruled-out symbols and, optionally, its number of candidates.

    `label` is put in front to identify the board. Nothing is yielded if there is nothing to say.
    """
    sentences = []
    ruled_out = sorted(symbol for symbol, mark in board.marks.items() if mark is Mark.MISS)
    if ruled_out:
        symbols = board.rules.capital(" ".join(ruled_out))
        sentences.append(f"Ruled out: {symbols}.")
    if with_count:
        sentences.append(_candidate_count_text(board))
    if sentences:
        yield label + " ".join(sentences)


def one_board(game: Game, boards: Sequence[Board], number_text: str) -> Lines:
    """Yield the clues of the board whose number is typed, and all that they say of the letters."""
    number = read_number(number_text, len(boards), "board")
    board = boards[number - 1]
    yield f"Board {number}, solved." if board.solved else f"Board {number}."
    yield from guesses_so_far(game, [board], "You guessed")
    if board.rules.marks_each_place and not board.solved:
        yield _letters_text(board)


def _letters_text(board: Board) -> str:
    """Return what a keyboard would show of a board: letters placed, misplaced, out and untried."""
    rules = board.rules
    marks = board.marks
    letters_by_place, misplaced = found_so_far(board)
    placed = [
        f"{rules.capital(letter)} in place {place}"
        for place, letter in enumerate(letters_by_place, 1)
        if letter
    ]
    ruled_out = [letter for letter in rules.alphabet if marks.get(letter) is Mark.MISS]
    untried = [letter for letter in rules.alphabet if letter not in marks]
    groups = {
        "Exact": ", ".join(placed),
        "Misplaced": rules.capital(" ".join(misplaced)),
        "Ruled out": rules.capital(" ".join(ruled_out)),
        "Not tried": rules.capital(" ".join(untried)),
    }
    return " ".join(f"{name}: {letters}." for name, letters in groups.items() if letters)


def _candidate_count_text(board: Board) -> str:
    """Return a sentence with the number of candidates, and how many are likely if not all are."""
    candidates = counted(len(board.candidates), "candidate")
    if len(board.likely) < len(board.candidates):
        return f"{candidates} left, {len(board.likely):,} of them likely."
    return f"{candidates} left."


def rival_turn(game: Game, name: str, board: Board, remark: str) -> Lines:
    """Yield the computer's remark, if it made one, and then its latest guess with the feedback."""
    if remark:
        yield f'{name} says: "{remark}"'
    guess = f"{name} guesses {clue_text(game, board.rules, board.clues[-1])}"
    if board.solved:
        yield guess
    else:
        candidates = counted(len(board.candidates), board.rules.secret_name)
        yield f"{guess} It has {candidates} left."


# Help


def list_candidates(boards: Sequence[Board], *, in_full: bool = False) -> Lines:
    """List each unsolved board's candidates. A long list is cut short unless it is `in_full`."""
    most_listed = None if in_full else LONGEST_LIST
    for label, board in labelled_boards(boards):
        if not board.solved:
            words = some_candidates(board, most_listed)
            yield label + (words or "None.")


def words_of_group(group: ReplyGroup, rules: Rules) -> str:
    """Return the first few of a group's candidates, followed by an ellipsis if there are more."""
    words = rules.capital(" ".join(group.words[:_MOST_WORDS_OF_A_GROUP]))
    return f"{words} …" if group.size > _MOST_WORDS_OF_A_GROUP else words


def hint(work: Work[BoardMessage | Advice], boards: Sequence[Board], stop: Stop) -> Lines:
    """Run a hint's job to the end, and yield its final result: a message, or the best guesses."""
    *_provisional_results, final_result = work(stop)
    if isinstance(final_result, BoardMessage):  # a nudge, which a further hint can add to
        yield f"{final_result.text} Ask again for more."
    else:  # the solver's advice
        for suggestion in final_result.suggestions[:_MOST_SUGGESTIONS]:
            yield describe(suggestion, boards)


def notes_text(notes: Notes, rules: Rules) -> str:
    """Return the symbols that the player has marked as in the secret, and as out of it."""
    inside = rules.capital(" ".join(sorted(notes.inside)))
    outside = rules.capital(" ".join(sorted(notes.outside)))
    return f"Marked in: {inside or 'none'}. Marked out: {outside or 'none'}."


def describe_aid(page: Aid) -> Lines:
    """Yield a page of the deduction aids: its title, its lists of items, and any warning."""
    yield f"{page.title}, aid {page.number}."
    for aid_line in page.findings:
        items = _list_items(aid_line)
        yield f"{aid_line.label}: {items}." if aid_line.label else f"{items}."
    if page.warning:
        yield f"{page.warning}."


def _list_items(aid_line: AidLine) -> str:
    """Return the letters or words on a line of deduction aids, as in "A E R and 5 more"."""
    if not aid_line.items:
        return "none"
    shown = " ".join(aid_line.items[:LONGEST_LIST])
    omitted_count = len(aid_line.items) - LONGEST_LIST
    return f"{shown} and {omitted_count:,} more" if omitted_count > 0 else shown


# The end of a round


def ending(record: Record, rules: Rules, tally: RoundEndStats) -> Lines:
    """Yield a finished round's outcome and secrets, and then the player's statistics.

    `tally` has those statistics, a heading for them, and the daily streak if there is one.
    """
    yield outcome(record, full_stop=True)
    yield from _reveal_secrets(record, rules)

    stats = tally.stats
    yield f"\n{tally.name}: {stats.played} played, {stats.win_percent}% won."
    if tally.streak:
        yield f"Streak {counted(tally.streak.current, 'day')}, best {tally.streak.best}."
    yield from _chart_of_wins(stats)
    yield ""


def _reveal_secrets(record: Record, rules: Rules) -> Lines:
    """Yield each secret of a round with its definition, and then the opponent's target if any."""
    noun = rules.secret_name
    for secret in record.secrets:
        definition = ": ".join(meaning(record, secret))  # such as "noun: a wading bird", or ""
        if definition:
            yield f"The {noun} was {rules.capital(secret)} ({definition})."
        else:
            yield f"The {noun} was {rules.capital(secret)}."
    if record.rival:
        yield f"The other {noun} was {rules.capital(record.rival.secret)}."


def _chart_of_wins(stats: Stats) -> Lines:
    """Yield a text histogram of the wins by number of guesses, and then the count of losses."""
    yield "Wins by number of guesses:"
    wins_by_guess_count = stats.distribution
    # There is a bar for 1 guess, 2 guesses and so on. It has an X for each win, as in "XXX".
    bars = format_guess_stats(wins_by_guess_count, tries=len(wins_by_guess_count))
    label_width = len(str(len(bars)))
    for guesses, bar in enumerate(bars, 1):
        if guesses >= stats.fewest:  # several boards can't be won in fewer guesses than boards
            yield f"{guesses:>{label_width}}| {bar}".rstrip()
    if stats.lost:
        yield f"Lost: {stats.lost:,}."
