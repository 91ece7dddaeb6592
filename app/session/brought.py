"""A history brought over from elsewhere: its totals, and the results in its share texts."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time

from app.session.elsewhere import DATED, SHARED, day_id, read_day, score_of, split
from app.session.player import Player
from app.words.library import typed_path
from app.words.textfile import decode
from core import Game, GameError, Mode, Record, Setup, Source
from core.elsewhere import Totals, day_of, number_of, read_shares, read_totals
from core.phrases import counted

_TOTALS = "totals:wordle"
_UNKNOWN, _WRONG = "?????", "·····"


def is_history(text: str) -> bool:
    """Or meant for one, as opposed to a path or a figure."""
    return "gamesPlayed" in text or bool(re.search(r"/6\b", text) and "wordle" in text.lower())


def bring_over(player: Player, text: str) -> str:
    """Totals, or share texts: all or none. Returns what to tell. Raises `GameError`."""
    if totals := read_totals(text):
        return keep_totals(player, totals)
    shares = [share for share in read_shares(text) if share.number is not None and share.tries == 6]
    if not shares and "gamesPlayed" in text:
        try:
            json.loads(text)
        except (ValueError, RecursionError) as error:
            raise GameError(f"Its totals aren't sound JSON: {error}") from error
    if not shares:
        raise GameError("There is no Wordle share text in it, nor any totals")
    known = player.history.values("progress")
    results: dict[str, object] = {}
    logged = {r.id: r for r in player.history.finished() if DATED.fullmatch(r.id)}
    for share in shares:
        day = read_day(str(share.number), player.today)
        name, result = f"{SHARED}{share.number}", {"guesses": share.guesses, "hard": share.hard}
        rows = ["".join(map(str, row.reply)) for row in share.rows]
        earlier = results.get(name) or known.get(name)
        if record := logged.get(day_id(Game.WORDLE, day)):
            earlier = {"guesses": score_of(record)}
        if isinstance(earlier, dict) and (
            earlier.get("guesses") != share.guesses
            or (rows and (earlier.get("rows") or rows) != rows)
        ):
            whose = (
                "If this is a group's chat, keep only your own"
                if name in results
                else "Delete the one in your history first"
            )
            raise GameError(f"There are two different results for puzzle {share.number:,}. {whose}")
        results[name] = (earlier if not record else None) or result | {"rows": rows}
    new = {name: result for name, result in results.items() if name not in known}
    player.save_progress(new)
    return f"Brought over {counted(len(new), 'result')}; {len(results) - len(new):,} already here"


def bring_file(player: Player, path: str) -> str:
    """Raises `GameError`."""
    if not player.permissions.files:
        raise GameError("Files can't be read from here")
    if not (file := typed_path(path)) or not file.is_file():
        raise GameError(f"There is no file at {path!r}")
    try:
        return bring_over(player, decode(file.read_bytes()))
    except OSError as error:
        raise GameError(f"{file.name}: {error.strerror}") from error


def bring_typed(player: Player, played: str, wins: str, streak: str, best: str) -> str:
    """The figures of the newspaper's statistics, as they are typed. Raises `GameError`."""
    counts = split(wins)
    if len(counts) != 6:
        raise GameError("Give six numbers for the wins: in one guess, in two, and so on")
    figures = [played.replace(",", ""), streak or "0", best or streak or "0", *counts]
    if wrong := [text for text in figures if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text)]:
        raise GameError(f"{wrong[0]!r} isn't a number" if wrong[0] else "Say how many you played")
    games, current, longest, *won = map(int, figures)
    return keep_totals(player, Totals(games, won, current, longest))


def keep_totals(player: Player, totals: Totals) -> str:
    """In place of any earlier ones, which they include. Raises `GameError`."""
    if (totals := totals.checked()) == stored_totals(player):
        return "Those totals are already here"
    player.save_progress({_TOTALS: totals._asdict()})
    return f"Brought over the totals of {counted(totals.played, 'game')}"


def forget_totals(player: Player) -> None:
    """Raises `GameError`."""
    player.delete(Record(_TOTALS, Setup(Game.WORDLE), (_UNKNOWN,), player.clock()))


def stored_totals(player: Player) -> Totals | None:
    try:
        return Totals(**player.history.values("progress", _TOTALS)[_TOTALS]).checked()
    except (GameError, KeyError, TypeError):
        return None


def shared_rounds(player: Player, records: Sequence[Record]) -> list[Record]:
    """Results without their words, as stand-in records, but for days that are logged in full."""
    found, logged, zone = [], {record.id for record in records}, player.clock().tzinfo
    for name, result in player.history.values("progress").items():
        match name.removeprefix(SHARED), result:
            case str(number), {
                "guesses": None | 1 | 2 | 3 | 4 | 5 | 6 as guesses,
                "hard": bool(hard),
            } if number.isdecimal() and len(number) < 6:
                day = day_of(int(number))
                words = (_WRONG,) * (guesses - 1) + (_UNKNOWN,) if guesses else (_WRONG,) * 6
                when, setup = (
                    datetime.combine(day, time(12), zone),
                    Setup(Game.WORDLE, Mode.HARD if hard else Mode.NORMAL),
                )
                record = Record(name, setup, (_UNKNOWN,), when, Source.OUTSIDE, guesses=words)
                found += [] if day_id(Game.WORDLE, day) in logged else [replace(record, ended=when)]
    return found


def is_stand_in(record: Record) -> bool:
    return record.secrets == (_UNKNOWN,)


def results_by_puzzle(records: Sequence[Record]) -> dict[int, bool]:
    """Whether each of the newspaper's puzzles among these was won."""
    dated = (r for r in records if is_stand_in(r) or DATED.fullmatch(r.id))
    return {number_of(record.started.date()): record.won for record in dated}
