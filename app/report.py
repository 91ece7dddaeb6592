"""The figures that the dashboard and the `stats` command both show."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from app.wording import mean
from core import (
    Game,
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


def reports(records: Sequence[Record], today: date) -> dict[Game, list[Report]]:
    """Each game's variants, the most played first.

    A game has one daily streak, whatever mode each day was played in.
    """
    found: dict[Game, list[Report]] = {game: [] for game in Game}
    dailies = dailies_by_game(records)
    for variant, group in by_variant(records).items():
        game = variant.setup.game
        if variant.source is Source.DAILY:
            run = daily_streak(dailies[game].values(), today)
        else:
            run = streak(group)
        found[game].append(Report(variant, group, run))
    return found
