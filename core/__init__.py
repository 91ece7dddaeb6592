"""Wordle, Mastermind and Jotto as pure logic: no terminal, no files and no clock.

The names listed here are the public interface; the modules behind them may be rearranged.
"""

from core.board import Board
from core.challenge import BadCode, Challenge
from core.daily import (
    dailies_by_game,
    daily_date,
    daily_id,
    daily_number,
    daily_secret,
    daily_streak,
    on_time,
    until_next_daily,
)
from core.errors import (
    BadReply,
    BadSetup,
    GameError,
    IgnoresClue,
    NotAWord,
    Refusal,
    RoundOver,
    WrongLength,
    WrongSymbol,
)
from core.jotto import Jotto, Notes
from core.lexicon import Difficulty, Lexicon
from core.mastermind import (
    COLORS,
    Mastermind,
    check_code_guessed,
    color_count,
    correct_pos_and_color,
    generate_code,
    generate_hint,
    validate_guess,
)
from core.record import Record, Source, Variant
from core.round import Round
from core.rules import Clue, Mark, Reply, Rules
from core.setup import MAX_TRIES, Game, Setup, Words
from core.share import share_text
from core.stats import (
    Stats,
    Streak,
    by_variant,
    format_guess_stats,
    get_win_percentage,
    openers,
    streak,
    trend,
)
from core.wordle import Mode, Wordle

__all__ = [
    "COLORS",
    "MAX_TRIES",
    "BadCode",
    "BadReply",
    "BadSetup",
    "Board",
    "Challenge",
    "Clue",
    "Difficulty",
    "Game",
    "GameError",
    "IgnoresClue",
    "Jotto",
    "Lexicon",
    "Mark",
    "Mastermind",
    "Mode",
    "NotAWord",
    "Notes",
    "Record",
    "Refusal",
    "Reply",
    "Round",
    "RoundOver",
    "Rules",
    "Setup",
    "Source",
    "Stats",
    "Streak",
    "Variant",
    "Wordle",
    "Words",
    "WrongLength",
    "WrongSymbol",
    "by_variant",
    "check_code_guessed",
    "color_count",
    "correct_pos_and_color",
    "dailies_by_game",
    "daily_date",
    "daily_id",
    "daily_number",
    "daily_secret",
    "daily_streak",
    "format_guess_stats",
    "generate_code",
    "generate_hint",
    "get_win_percentage",
    "on_time",
    "openers",
    "share_text",
    "streak",
    "trend",
    "until_next_daily",
    "validate_guess",
]
