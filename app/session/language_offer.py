"""Offering the language of the player's system, until they have taken or declined it."""

import re
import sys
from collections.abc import Mapping

from app.session.player import Player
from app.session.settings import Settings
from assets import languages, load_language
from core.words.language import ENGLISH, Language

# These are in the order in which gettext consults them.
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def language_to_offer(player: Player, environment: Mapping[str, str]) -> Language | None:
    """Return the system's language, if we have its words and the player has yet to choose one.

    Choosing any language, English too, answers the offer. A server's visitor is offered none, since
    the system isn't theirs.
    """
    has_chosen = player.settings.stored(Settings.language.name) is not None
    if has_chosen or player.hosted:
        return None
    code, *_region = re.split("[^a-z]", _system_locale(environment))
    if code == ENGLISH or code not in languages():
        return None
    return load_language(code)


def _system_locale(environment: Mapping[str, str]) -> str:
    """Return the name of the locale for messages, such as "de_DE.UTF-8", or "" if it has none."""
    for variable in _LOCALE_VARIABLES:
        if environment.get(variable):
            return environment[variable]
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
