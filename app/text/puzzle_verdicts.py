"""Why a guess solves a puzzle, or why it doesn't.

A player sees several guesses judged on one board, so the verdicts must agree with each other. A
fault is therefore always something that the best guess does better, and praise says only what a
guess does.
"""

from collections.abc import Sequence

from app.text.count_lessons import count_fault_text, has_count_lesson
from app.text.figures import cost_with_unit
from app.text.lessons import lesson_text
from app.text.position import BoardPhrases
from app.text.puzzles import about_board, ruled_out_message
from app.text.remark import BoardMessage, repeated
from app.text.review_figures import slip_name
from core.coach.drill_positions import RISKY_TASKS
from core.coach.drills import Task
from core.coach.families import whole_family
from core.coach.lesson_kinds import Lesson
from core.coach.lessons import Judgement
from core.coach.thresholds import ALL_BUT_CERTAIN, WORTHWHILE_WIN_CHANCE
from core.coach.tiles import Waste
from core.phrases import a_chance, number, spelled_out

_MOST_WORDS_NAMED = 4
_MOST_OF_THE_COST = 0.5
_TRIES_THAT_FEEL_SHORT = 3
"""With more tries than this, being unable to lose is too usual to mention."""


# Wrong answers


def fault_message(judgement: Judgement) -> BoardMessage:
    """Return a message on why a guess doesn't solve the puzzle.

    It doesn't name a better guess, so that the player can try again.
    """
    guess = judgement.played.guess
    name = judgement.rules.capital(guess)
    board = judgement.board
    if judgement.lesson is Lesson.REPEAT:
        warning = repeated(board.guesses.index(guess))
        return warning._replace(text=f"{warning.text}.")
    if judgement.lesson is Lesson.IGNORED_CLUE:
        return about_board(judgement.boards, board, ruled_out_message(board, guess))
    if not judgement.is_mistake:  # so it is wrong only because the task was to take no risk
        return BoardMessage(f"{name} is quick, but {_how_it_could_lose(judgement)}.")

    verdict = f"is {slip_name(judgement.grade)}, costing {cost_with_unit(judgement.cost)}"
    if judgement.joint:
        why = _why_it_falls_short_on_several_boards(judgement)
    elif _has_named_count_fault(judgement):
        return BoardMessage(f"That {verdict}. {count_fault_text(judgement)}")
    else:
        why = _why_it_falls_short(judgement)
    return BoardMessage(f"{name} {verdict}: {why}.")


def _has_named_count_fault(judgement: Judgement) -> bool:
    """Whether replies are counts, and the guess has a fault beyond splitting the words poorly."""
    return has_count_lesson(judgement) and judgement.lesson is not Lesson.WEAK_SPLIT


def _why_it_falls_short_on_several_boards(judgement: Judgement) -> str:
    """Return a clause on the main fault of a guess, which names the board where its cost arose."""
    diagnosis = judgement.joint
    assert diagnosis, "this is for guesses with several boards unsolved"
    phrases = BoardPhrases(judgement.board)
    board = f"board {judgement.board_number}"
    match judgement.lesson:
        case Lesson.FIXED_OPENING if diagnosis.was_time_to_win:
            return f"it goes on testing new letters, when it is time to try for {board}"
        case Lesson.FIXED_OPENING:
            return "it goes on testing new letters, and some can't be on any board"
        case Lesson.CERTAIN_WORD:
            return f"the word on {board} is as good as certain, and should come first"
        case Lesson.WRONG_BOARD:
            return f"there is a better chance of a win on {board}"
        case Lesson.ONE_BOARD:
            return "it tries to win one board, where a probe would serve several"
        case Lesson.LONG_SHOT:
            return f"another word is likelier to win {board}"
        case Lesson.MISSED_WIN:
            return "it can't win any board"
        case Lesson.TRAP | Lesson.TOO_EAGER if diagnosis.look_alikes:
            return f"on {board}, it tries just one of {phrases.count_family(diagnosis.look_alikes)}"
        case Lesson.DEAD_LETTERS:
            letters = phrases.list_symbols(list(dict.fromkeys(diagnosis.dead_letters)))
            return f"{letters} can tell you nothing more on any board"
    if not diagnosis.shortfalls:
        return "another guess leaves the boards easier to finish"
    return f"on {board}, {_how_it_splits_worse(judgement)}"


def _why_it_falls_short(judgement: Judgement) -> str:
    """Return a clause on the main fault of a guess, such as "it would seldom be the answer"."""
    phrases = BoardPhrases(judgement.board)
    lesson = judgement.lesson
    played = judgement.played
    best = judgement.best

    if _tells_nothing(judgement) and not played.candidate:
        return _how_it_splits_worse(judgement)
    if lesson is Lesson.LONG_SHOT:
        return "it would seldom be the answer"
    was_last_try = judgement.tries == 1
    if lesson is Lesson.TRAP or (played.risk > 0 and best.risk == 0 and not was_last_try):
        return _how_it_could_lose(judgement)
    # A win now saves about one guess, so a chance can be compared with a cost in guesses.
    chance_given_up = best.chance - played.chance
    if lesson is Lesson.MISSED_WIN or chance_given_up >= _MOST_OF_THE_COST * judgement.cost:
        return _how_it_is_less_likely(judgement)
    wasted = judgement.wasted_tiles
    if wasted and wasted.waste is Waste.SAME_PLACE:
        return f"it puts {judgement.rules.name(wasted.tiles[0].letter)} back where it can't be"
    if lesson is Lesson.DEAD_LETTERS:
        letters = phrases.list_symbols(dict.fromkeys(judgement.dead_letters))
        return f"{letters} can tell you nothing more"
    if lesson is Lesson.DOUBLED:
        places = spelled_out(played.guess.count(judgement.doubled), "place")
        return f"it spends {places} on {judgement.rules.name(judgement.doubled)}"
    if len(_largest_group(judgement)) == 1:  # no guess could split the words better
        return _how_it_is_less_likely(judgement)
    return _how_it_splits_worse(judgement)


def _largest_group(judgement: Judgement) -> Sequence[str]:
    """Return the most candidates that would give the guess one reply, on the lesson's board."""
    return max(judgement.played_groups.values(), key=len)


def _tells_nothing(judgement: Judgement) -> bool:
    """Whether several candidates are left, and they would all give the guess the same reply."""
    return len(judgement.board.likely) > 1 and len(judgement.played_groups) == 1


def _how_it_could_lose(judgement: Judgement) -> str:
    """Return a clause on a guess's risk of losing, with the words that would cause the loss."""
    assert judgement.tries, "only a round with a limit on tries can be lost"
    phrases = BoardPhrases(judgement.board)
    risk = f"{a_chance(judgement.played.risk)} of losing"
    tries_after = judgement.tries - 1
    group = _largest_group(judgement)
    if tries_after == 0 or len(group) <= tries_after:
        return f"it has {risk}"
    if judgement.trap:
        words = phrases.count_family(judgement.trap)
    else:
        words = f"{spelled_out(len(group), phrases.noun)} that are hard to tell apart"
    return f"it could leave {words}, with {spelled_out(tries_after, 'try')} to go, for {risk}"


def _how_it_is_less_likely(judgement: Judgement) -> str:
    """Return a clause that sets a guess's chance of winning at once against the best guess's."""
    played = judgement.played
    own_chance = (
        f"it has {a_chance(played.chance)} of winning" if played.candidate else "it can't win"
    )
    if judgement.best.chance >= 1:
        return f"{own_chance} now, and only one {judgement.board.likely_noun} is left"
    return f"{own_chance} now, where another guess has {a_chance(judgement.best.chance)}"


def _how_it_splits_worse(judgement: Judgement) -> str:
    """Return a clause on a way in which the best guess tells the candidates apart better."""
    if _tells_nothing(judgement):
        return "it tells you nothing about what is left"
    phrases = BoardPhrases(judgement.board)
    group = _largest_group(judgement)
    best_leaves = max(map(len, judgement.best_groups.values()))
    if len(group) > best_leaves:
        if len(group) <= _MOST_WORDS_NAMED and all(map(phrases.is_known, group)):
            return f"it can't tell {phrases.list_words(group)} apart"
        return (
            f"it could leave {number(len(group))} of the {phrases.count_left}, "
            f"where another guess leaves {number(best_leaves)} at most"
        )
    group_count = len(judgement.played_groups)
    best_group_count = len(judgement.best_groups)
    if group_count < best_group_count:
        return (
            f"it sorts the {phrases.count_left} into {spelled_out(group_count, 'group')}, "
            f"where another guess makes {number(best_group_count)}"
        )
    return f"the {phrases.noun}s that it leaves together take longer to finish"


# Right answers


def merit_message(judgement: Judgement, task: Task) -> BoardMessage:
    """Return a message on what a good guess does."""
    name = judgement.rules.capital(judgement.played.guess)
    if judgement.joint or judgement.opening:
        return BoardMessage(lesson_text(judgement))
    message = BoardMessage(f"{name} {_what_it_does(judgement, task)}.")
    return about_board(judgement.boards, judgement.board, message)


def best_guess_message(judgement: Judgement, task: Task) -> BoardMessage:
    """Return a message that reveals a puzzle's answer, and says what is good about it.

    The caller has had that guess judged as if it were played, so it is `judgement.played`.
    """
    lead = f"The coach plays {judgement.rules.capital(judgement.played.guess)}."
    if judgement.joint or judgement.opening:
        return BoardMessage(f"{lead} {lesson_text(judgement)}")
    return BoardMessage(f"{lead} It {_what_it_does(judgement, task)}.")


def _what_it_does(judgement: Judgement, task: Task) -> str:
    """Return a verb phrase on what a guess tests, how it splits the words, and its chance."""
    played = judgement.played
    if played.chance >= 1:
        return f"is the only {judgement.board.likely_noun} left"
    chance = f"has {a_chance(played.chance)} of winning now"
    was_last_try = judgement.tries == 1  # the reply is of no use then
    if was_last_try or played.chance >= ALL_BUT_CERTAIN:
        return chance

    merits = []
    family = whole_family(judgement.board)
    tested = family.tested_by(played.guess) if family else []
    if len(tested) > 1 and not played.candidate:  # a candidate tests only its own letters
        merits.append(f"tests {BoardPhrases(judgement.board).list_symbols(tested)} at once")
    merits.append(_how_it_splits(judgement))
    if played.chance >= WORTHWHILE_WIN_CHANCE and task not in RISKY_TASKS:
        merits.append(chance)
    elif task in RISKY_TASKS or _tries_are_short(judgement):
        merits += _why_it_is_safe(judgement)
    *earlier, last = merits
    return f"{', '.join(earlier)}, and {last}" if earlier else last


def _tries_are_short(judgement: Judgement) -> bool:
    """Whether few tries are left, and too few to try each word in turn."""
    tries = judgement.tries
    return (
        tries is not None
        and tries <= _TRIES_THAT_FEEL_SHORT
        and tries < len(judgement.board.likely)
    )


def _why_it_is_safe(judgement: Judgement) -> list[str]:
    """Return one verb phrase on how a guess can't lose, or none if it can."""
    if judgement.tries is None or judgement.played.risk > 0:
        return []
    has_a_try_for_each_word = len(_largest_group(judgement)) < judgement.tries
    if has_a_try_for_each_word:
        return ["can't lose"]
    return ["can't lose, since even its largest group can be split in time"]


def _how_it_splits(judgement: Judgement) -> str:
    """Return a verb phrase such as "tells all five likely words apart"."""
    count_left = BoardPhrases(judgement.board).count_left
    most_left = len(_largest_group(judgement))
    if most_left > 1:
        groups = spelled_out(len(judgement.played_groups), "group")
        return f"sorts the {count_left} into {groups} of {number(most_left)} at most"
    if len(judgement.board.likely) == 2:
        return f"tells the {count_left} apart"
    return f"tells all {count_left} apart"
