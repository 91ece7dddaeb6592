"""Sentences on how people do on a word."""

from core.coach.crowd import CrowdScores


def crowd_text(crowd: CrowdScores) -> str:
    return f"People take about {crowd.mean:.1f} on this word (an estimate)."


def short_crowd_text(crowd: CrowdScores, *, is_abbreviated: bool) -> str:
    if is_abbreviated:
        return f"People take {crowd.mean:.1f} (est.)"
    return f"People take about {crowd.mean:.1f} (estimate)"
