"""A round as the text of one message: a heading, its boards, and what goes under them."""

from app.bot import boards
from app.bot.cards import MESSAGE_LIMIT, escaped, lines, message_length, paragraphs, small
from app.session.play.seat import Seat
from app.session.player import Player
from app.text.advice import describe
from app.text.emoji import monospaced
from app.text.games import wording_for
from app.text.languages import typing_tip
from app.text.remark import BoardMessage
from app.text.rounds import labelled_boards, meaning, outcome, round_name, side_names
from core import Advice, Duel, Record, Round, Series
from core.phrases import counted, listed

_MOST_SUGGESTIONS = 3
_SPARE_CHARACTERS = 30
"""The characters of a message that are reserved for the line breaks between its parts."""
# This doesn't give the cause, which would reveal the paths of the operator's files.
_NOT_SAVED = "⚠️ Your games aren't being saved just now."


def round_text(seat: Seat, note: str = "", *, with_empty_rows: bool = False) -> str:
    """Return the text of the message that shows a seat's round, with `note` at the bottom.

    The boards are shortened if the text wouldn't otherwise fit in one Discord message.
    `with_empty_rows` adds blank rows for the guesses that are still to come.
    """
    view = seat.view
    game = view.setup.game
    header = lines(f"### {game.title()}", small(_subtitle(view.record)))
    footer = paragraphs(
        _ending(seat) if view.record.over else _reminders(seat),
        note,
        _NOT_SAVED if seat.player.history.problem else "",
    )
    empty_rows = boards.empty_rows(game, view.round) if with_empty_rows else ""
    characters_used = message_length(header + footer + empty_rows) + _SPARE_CHARACTERS
    characters_left = MESSAGE_LIMIT - characters_used
    if view.rival:
        duel = Duel(view.round, view.rival)
        played_rows = boards.draw_duel(game, duel, side_names(view.record), characters_left)
    else:
        played_rows = boards.draw_round(game, view.round, characters_left)
    return paragraphs(header, lines(played_rows, empty_rows), footer)


def hint_text(hint: BoardMessage | Advice, round: Round) -> str:
    """Return a hint, with a line under it on how many secrets are still possible.

    `Advice` is the coach's best guesses, and each gets a sentence. A `BoardMessage` is a gentler
    hint in one sentence, so the player is told that they can ask for more.
    """
    candidate_counts = [f"{len(board.candidates):,}" for board in round.unsolved]
    label = f"Possible {round.rules.secret_name}s"
    if len(candidate_counts) > 1:
        label += ", board by board"
    small_print = f"{label}: {listed(candidate_counts)}."
    if isinstance(hint, Advice):
        best = hint.suggestions[:_MOST_SUGGESTIONS]
        sentences = [describe(suggestion, round.unsolved) for suggestion in best]
    else:
        sentences = [hint.text]
        small_print += " Ask again for more."
    tips = [f"💡 {escaped(sentence)}" for sentence in sentences]
    return lines(*tips, small(small_print))


def _subtitle(record: Record) -> str:
    """Return the line under a board's title, such as `Daily #426 · guess 2 of 6 · with help`."""
    name = round_name(record, with_tries=False)  # the progress says how many tries there are
    parts = [name] if name else []
    parts.append(_progress_text(record))
    if record.help:
        parts.append("with help")
    subtitle = " · ".join(parts)
    return subtitle[0].upper() + subtitle[1:]


def _progress_text(record: Record) -> str:
    """Return a round's progress, such as "guess 2 of 6", or its final score once it is over."""
    tries = record.setup.tries
    guesses_made = len(record.guesses)
    has_limited_tries = bool(tries)
    if record.over:
        return record.score if has_limited_tries else counted(guesses_made, "guess")
    if has_limited_tries:
        return f"guess {guesses_made + 1} of {tries}"
    return f"guess {guesses_made + 1}"


def _reminders(seat: Seat) -> str:
    """Return the text under an unfinished round's board.

    It has a duel's latest remark and the player's own word, the letters that are ruled out or
    untried, and a legend that explains the emoji.
    """
    view = seat.view
    parts = []
    if view.rival:
        _, rival_name = side_names(view.record)
        if view.remark:
            parts.append(f"💬 {rival_name}: “{escaped(view.remark)}”")
        parts.append(f"Your word: {monospaced(view.rules, view.own_secret)}")
    parts.append(boards.keyboard_summary(view.round))
    # A word game shows its legend only before the first guess. A game of coloured pegs always
    # shows it, because the player needs it to type the colours.
    if not view.record.guesses or not view.setup.has_words:
        legend = wording_for(view.setup.game, view.rules).emoji.legend(view.rules)
        parts += [small(line) for line in legend.splitlines()]
        parts.append(small(typing_tip(view.rules)))
    return lines(*parts)


def _ending(seat: Seat) -> str:
    """Return what goes under a finished round: its outcome, its secrets, and a daily's streak."""
    record = seat.view.record
    emoji = "🎉" if record.won else "🏁"
    parts = [f"{emoji} **{outcome(record)}**", _revealed_secrets(record, seat.view.round)]
    if record.rival:
        parts.append(f"Yours was **{seat.view.rules.capital(record.rival.secret)}**.")
    if record.daily is not None:
        parts.append(_streak_and_countdown(seat.player, Series.of(record.setup)))
    return lines(*parts)


def _revealed_secrets(record: Record, round: Round) -> str:
    """Return a single board's secret with its meaning, or the secrets of the unsolved boards."""
    rules = round.rules
    if len(record.secrets) == 1:
        [secret] = record.secrets
        announcement = f"The {rules.secret_name} was **{rules.capital(secret)}**."
        definition = ": ".join(meaning(record, secret))  # such as "noun: a tall bird", or ""
        return lines(announcement, small(escaped(definition)))
    missed = []
    for (label, board), secret in zip(labelled_boards(round.boards), record.secrets, strict=True):
        if not board.solved:
            missed.append(f"{label}**{rules.capital(secret)}**")  # such as "Board 2: **CRANE**"
    return lines(*missed)


def _streak_and_countdown(player: Player, series: Series) -> str:
    """Return a player's streak in a series of dailies, and a countdown that Discord keeps live."""
    streak = player.daily_streak(series)
    next_daily_at = player.clock().timestamp() + player.time_to_next_daily().total_seconds()
    return lines(
        f"Daily streak **{streak.current:,}** · best **{streak.best:,}**",
        small(f"Next daily <t:{next_daily_at:.0f}:R>"),
    )
