"""A guess's lesson in a player's words: what it did, and what a better one does."""

from collections.abc import Callable, Sequence

from app.text.comparison import ALL_BUT_CERTAIN, GuessComparison
from app.text.position import sentence
from core.coach.lessons import Judgement, Lesson
from core.phrases import a_chance, listed, number, percent, spelled_out
from core.words.language import ENGLISH

_FAMILIAR = 3  # the Zipf frequency from which a word isn't called rare


def lesson_text(judgement: Judgement) -> str:
    text, boards = (
        _LESSONS[judgement.lesson](GuessComparison(judgement), judgement),
        judgement.boards,
    )
    sure = judgement.chance(judgement.played) >= ALL_BUT_CERTAIN
    about_one = judgement.faulted or sure or len(judgement.unsolved) == 1
    if len(boards) > 1 and about_one and not judgement.opening:
        return f"Board {boards.index(judgement.board) + 1}: {text}"
    return text


def _repeat(say: GuessComparison, j: Judgement) -> str:
    row = j.board.guesses.index(j.played.guess) + 1
    return f"{say.played} was already guess {row}, so it could tell you nothing new."


def _good(say: GuessComparison, j: Judgement) -> str:
    praise = "A good guess" if j.cost >= 0.01 else "Well chosen"
    if j.opening:
        return f"{say.played} is a {'good' if j.cost >= 0.02 else 'first-rate'} opener."
    if j.chance(j.played) >= ALL_BUT_CERTAIN:
        return f"{say.played} {say.had(j.played)}."
    if len(j.unsolved) > 1 and j.best.risk == 1:
        return "There were more boards than tries, so no guess could have saved the round."
    if len(j.unsolved) > 1:
        return f"{praise}: it {_for_the_boards(j)}."
    if j.forced or (say.few and j.played.candidate and say.together(j.played_groups)):
        return f"{say.what_was_left} {say.played} was as good a try as any."
    if say.together(j.played_groups) or not say.known(j.board.likely):
        groups = spelled_out(len(j.played_groups), "group")
        if not say.rules.positional:
            most = number(j.played.largest_group)
            return f"{praise}: {say.played} leaves at most {most} of the {say.left}."
        return f"{praise}: {say.played} sorts the {say.left} into {groups}."
    if say.few:
        return f"{say.what_was_left} {praise}: {say.played} tells them apart."
    but = ", but for a rare one or two" * (j.played.largest_group > 1)
    return f"{praise}: {say.played} tells all {say.left} apart{but}."


def _for_the_boards(j: Judgement) -> str:
    if (chance := j.chance(j.played)) >= 0.1:
        return f"had {a_chance(chance)} on board {j.boards.index(j.board) + 1}"
    return f"leaves {number(j.played.largest_group)} at most on any of the boards"


def _opener(say: GuessComparison, j: Judgement) -> str:
    cost = f"{j.cost:.2f} of a guess" if j.cost < 1 else f"{j.cost:.1f} guesses"
    lead, ours, theirs = (
        f"Opening with {say.played} costs {cost} beside {say.best_alone}",
        j.played,
        j.best,
    )
    if j.chance(theirs) >= ALL_BUT_CERTAIN:
        return f"{lead}, which {say.had(theirs)}."
    if j.doubled and ours.guess.count(j.doubled) > max(map(theirs.guess.count, theirs.guess)):
        places = spelled_out(ours.guess.count(j.doubled), "place")
        return f"{lead}: it spends {places} on {say.rules.name(j.doubled)}."
    if j.rare_letters:
        return f"{lead}: few {say.noun}s have {say.symbols(j.rare_letters, 'or')}."
    if theirs.groups > ours.groups and (
        say.rules.positional or theirs.largest_group >= ours.largest_group
    ):
        return f"{lead}, which makes {number(theirs.groups)} groups to its {number(ours.groups)}."
    if theirs.largest_group < ours.largest_group:
        worst = f"{theirs.largest_group:,} {say.noun}s at worst to its {ours.largest_group:,}"
        return f"{lead}, which leaves {worst}."
    return f"{lead}: it splits the {say.noun}s as finely, but its groups take longer to finish."


def _trap(say: GuessComparison, j: Judgement) -> str:
    assert j.trap
    danger = f"{say.family(j.trap)} with {spelled_out((j.tries or 0) - 1, 'try')} to go"
    way = f"{say.best} cuts that to {percent(j.best.risk)}."
    if j.way_round and (j.way_round.escapes or len(j.way_round.together) < len(j.trap.words)):
        way = sentence(say.way_round(j.way_round))
    return f"{say.played} could leave {danger}: {a_chance(j.played.risk)} of losing. {way}"


def _long_shot(say: GuessComparison, j: Judgement) -> str:
    guess, lexicon = j.played.guess, say.rules.lexicon
    if guess in lexicon.inflected:
        kind = "a plural or an -S form" if guess.endswith("s") else "a past tense"
        english = not lexicon.language or lexicon.language.code == ENGLISH
        why = f"is {kind if english else 'an inflected form'}, which is hardly ever the answer"
    elif not lexicon.weights:
        why = "fits the clues, but isn't one of this game's answers"
    elif lexicon.frequency.get(guess, 0) >= _FAMILIAR:
        why = "fits the clues, but would be an unusual answer"
    else:
        why = "is too rare to be a likely answer"
    return f"{say.played} {why}. {say.better()}"


def _ignored_clue(say: GuessComparison, j: Judgement) -> str:
    row = j.broken_rows[-1]
    why = say.rules.objection(j.played.guess, j.board.clues[row])
    return f"Row {row + 1} had ruled {say.played} out: {why}. {say.better()}"


def _missed_win(say: GuessComparison, j: Judgement) -> str:
    if j.played.candidate:
        free = f"{say.best} was a sure win, and so a free guess at the other boards"
        return f"{free}. {say.played} had {a_chance(j.played.chance)}, and could wait."
    if not say.knows(j.best.guess):
        return f"{say.what_was_left} {say.played} wasn't one of them."
    lead = f"{say.played} couldn't win"
    for row in j.broken_rows[-1:]:
        lead += f", by row {row + 1}: {say.rules.objection(j.played.guess, j.board.clues[row])}"
    if j.chance(j.best) >= ALL_BUT_CERTAIN:
        return f"{lead}. {say.better()}"
    more = len(j.best_groups) - len(j.played_groups)
    tells = "" if more < 0 or j.tries == 1 else f", and tells {'more' if more else 'as much'}"
    return f"{lead}. With {say.left} left, {say.best} {say.had(j.best)}{tells}."


def _too_eager(say: GuessComparison, j: Judgement) -> str:
    assert j.look_alikes
    tested = j.look_alikes.tested_by(j.best.guess)
    does = f"tests {say.symbols(tested)} at once" if len(tested) > 1 else say.edge()
    eager = f"{say.played} tries just one of {say.family(j.look_alikes)}"
    return f"{eager}. {say.best_alone} can't win, but {does or 'splits them up'}."


def _dead_letters(say: GuessComparison, j: Judgement) -> str:
    kinds, places = dict.fromkeys(j.dead_letters), spelled_out(len(j.dead_letters), "place")
    known = f"which you knew {'was' if len(kinds) == 1 else 'were'} out"
    return f"{say.played} spent {places} on {say.symbols(kinds)}, {known}. {say.better()}"


def _doubled(say: GuessComparison, j: Judgement) -> str:
    times = j.played.guess.count(j.doubled)
    often = "twice" if times == 2 else f"{number(times)} times"
    having = sum(word.count(j.doubled) >= times for word in j.board.likely)
    few = f"only {number(having)} of the {say.left} {'do' if having > 1 else 'does'}"
    few = few if having else f"none of the {say.left} does"
    return f"{say.played} has {say.rules.name(j.doubled)} {often}, and {few}. {say.better()}"


def _known_letters(say: GuessComparison, j: Judgement) -> str:
    ours, theirs = j.fresh(j.played.guess), j.fresh(j.best.guess)
    greens = f"{say.played} plays the green {say.symbols(j.known_letters)} again"
    tests = f"only {spelled_out(len(ours), 'new letter')}" if ours else "no new letter"
    edge = f", and {say.edge()}" if say.edge() else ""
    return f"{greens}, and tests {tests}. {say.best} tests {say.symbols(theirs)}{edge}."


def _rare_letters(say: GuessComparison, j: Judgement) -> str:
    def tests(symbols: Sequence[str], only: str = "") -> str:
        counts = [number(j.shares[symbol]) if j.shares[symbol] else "none" for symbol in symbols]
        which = f"{say.symbols(symbols)}, which {'are' if len(symbols) > 1 else 'is'}"
        if len(set(counts)) == 1:
            which, counts = which + " each" * (len(counts) > 1), counts[:1]
        return f"tests {which} in {only * (counts[0] != 'none')}{listed(counts)}"

    ours, theirs = tests(j.rare_letters, "only "), tests(j.commoner_than(j.rare_letters)[:2])
    return f"{say.played} {ours} of the {say.left}. {say.best} {theirs}."


_LESSONS: dict[Lesson, Callable[[GuessComparison, Judgement], str]] = {
    Lesson.REPEAT: _repeat,
    Lesson.GOOD: _good,
    Lesson.OPENER: _opener,
    Lesson.TRAP: _trap,
    Lesson.LONG_SHOT: _long_shot,
    Lesson.IGNORED_CLUE: _ignored_clue,
    Lesson.MISSED_WIN: _missed_win,
    Lesson.TOO_EAGER: _too_eager,
    Lesson.DEAD_LETTERS: _dead_letters,
    Lesson.DOUBLED: _doubled,
    Lesson.KNOWN_LETTERS: _known_letters,
    Lesson.RARE_LETTERS: _rare_letters,
    Lesson.WEAK_SPLIT: lambda say, _: say.weak_split(),
}
