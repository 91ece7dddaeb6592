"""The figures that every front end shows of the history."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.session.player import Player
from app.text.figures import mean
from core import (
    Game,
    GameError,
    Record,
    Source,
    Stats,
    Streak,
    Variant,
    by_variant,
    dailies_by_game,
    daily_streak,
    streak,
)


@dataclass(frozen=True)
class Report:
    """One variant's finished rounds."""

    variant: Variant
    records: Sequence[Record]
    streak: Streak

    @cached_property
    def stats(self) -> Stats:
        return Stats.of(self.records, self.variant.setup.tries)

    @property
    def figures(self) -> dict[str, str]:
        return {
            "played": f"{self.stats.played:,}",
            "win %": str(self.stats.win_percent),
            "streak": f"{self.streak.current:,}",
            "best streak": f"{self.streak.best:,}",
            "mean guesses": mean(self.stats.mean_guesses),
        }

    def to_dict(self) -> dict[str, Any]:
        stats = self.stats
        skills = [record.skill for record in self.records if record.skill is not None]
        return {
            "game": self.variant.setup.game,
            "variant": self.variant.name,
            "played": stats.played,
            "won": stats.won,
            "win_percent": stats.win_percent,
            "distribution": stats.distribution,
            "streak": self.streak.current,
            "best_streak": self.streak.best,
            "mean_guesses": stats.mean_guesses and round(stats.mean_guesses, 4),
            "mean_skill": round(sum(skills) / len(skills), 1) if skills else None,
            "assisted": sum(bool(record.help) for record in self.records),
        }


Reports = dict[Game, list[Report]]
"""Each game's variants, the most played first."""


class Statistics:
    """A reading of the history, which takes long enough for a thread."""

    def __init__(self, player: Player) -> None:
        self._player, self._changes = player, player.history.changes
        self._finished = player.history.finished()
        self.dailies = dailies_by_game([*self._finished, *player.history.unfinished()])

    @property
    def stale(self) -> bool:
        return self._changes != self._player.history.changes

    def daily_streak(self, game: Game) -> Streak:
        """A game has one, whatever mode each day was played in."""
        return daily_streak(self.dailies[game].values(), self._player.today)

    def reports(self, *, session: bool = False, assisted: bool | None = None) -> Reports:
        """Of all time or of this session, and of all rounds or those with or without help."""
        records = self._player.session if session else self._finished
        if assisted is not None:
            records = [record for record in records if bool(record.help) == assisted]
        found: Reports = {game: [] for game in Game}
        dailies = dailies_by_game(records)
        for variant, group in by_variant(records).items():
            game = variant.setup.game
            if variant.source is Source.DAILY:
                run = daily_streak(dailies[game].values(), self._player.today)
            else:
                run = streak(group)
            found[game].append(Report(variant, group, run))
        return found

    def checked(self, record: Record) -> Record:
        """Read again, since a long history is loaded without playing each round through."""
        if (sound := self._player.history.get(record.id)) is None:
            raise GameError("That round is gone, or its moves don't add up: it can only be deleted")
        return sound

    def latest(self, game: Game) -> list[Record]:
        """The newest first."""
        return [record for record in reversed(self._finished) if record.setup.game is game]
