"""Wordle, Mastermind and Jotto as pure logic: no terminal, no files and no clock.

The names listed here are the public interface; the modules behind them may be rearranged.
"""

from core.advice import (
    Advice,
    Cancelled,
    Checkpoint,
    Effort,
    Placing,
    Placings,
    Solution,
    Strategy,
    Suggestion,
    Vocabulary,
)
from core.board import Board
from core.errors import (
    BadReply,
    BadSetup,
    GameError,
    IgnoresClue,
    NotAWord,
    Refusal,
    Repeat,
    RoundOver,
    WrongLength,
    WrongSymbol,
)
from core.games.catalog import MAX_TRIES, OPTIONS, Game, Words
from core.games.challenge import Challenge
from core.games.cipher import BadCode
from core.games.duel import Duel, Opponent
from core.games.jotto import Jotto
from core.games.mastermind import (
    COLORS,
    Mastermind,
    check_code_guessed,
    color_count,
    correct_pos_and_color,
    generate_code,
    generate_hint,
    validate_guess,
)
from core.games.notes import Notes
from core.games.race import MatchScore, Race
from core.games.rules import Clue, Mark, Mode, Reply, Rules, WordRules
from core.games.setup import Setup
from core.games.wordle import Wordle
from core.history.daily import (
    Series,
    dailies_by_series,
    daily_date,
    daily_number,
    daily_streak,
    on_time,
    until_next_daily,
)
from core.history.record import Absence, Place, Record, Rival, Verdict
from core.history.share import share_text
from core.history.stats import (
    Stats,
    Streak,
    by_variant,
    format_guess_stats,
    get_win_percentage,
    openers,
    skill_trend,
    streak,
    trend,
)
from core.history.variant import Source, Variant
from core.round import Round
from core.words.language import Language
from core.words.letters import capital
from core.words.lexicon import LENGTHS, Difficulty, Lexicon

__all__ = [
    "COLORS",
    "LENGTHS",
    "MAX_TRIES",
    "OPTIONS",
    "Absence",
    "Advice",
    "BadCode",
    "BadReply",
    "BadSetup",
    "Board",
    "Cancelled",
    "Challenge",
    "Checkpoint",
    "Clue",
    "Difficulty",
    "Duel",
    "Effort",
    "Game",
    "GameError",
    "IgnoresClue",
    "Jotto",
    "Language",
    "Lexicon",
    "Mark",
    "Mastermind",
    "MatchScore",
    "Mode",
    "NotAWord",
    "Notes",
    "Opponent",
    "Place",
    "Placing",
    "Placings",
    "Race",
    "Record",
    "Refusal",
    "Repeat",
    "Reply",
    "Rival",
    "Round",
    "RoundOver",
    "Rules",
    "Series",
    "Setup",
    "Solution",
    "Source",
    "Stats",
    "Strategy",
    "Streak",
    "Suggestion",
    "Variant",
    "Verdict",
    "Vocabulary",
    "WordRules",
    "Wordle",
    "Words",
    "WrongLength",
    "WrongSymbol",
    "by_variant",
    "capital",
    "check_code_guessed",
    "color_count",
    "correct_pos_and_color",
    "dailies_by_series",
    "daily_date",
    "daily_number",
    "daily_streak",
    "format_guess_stats",
    "generate_code",
    "generate_hint",
    "get_win_percentage",
    "on_time",
    "openers",
    "share_text",
    "skill_trend",
    "streak",
    "trend",
    "until_next_daily",
    "validate_guess",
]
