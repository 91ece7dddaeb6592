"""Every screen that others open by name. Each is loaded when first wanted, since all of them
together would make the first frame a tenth slower.
"""

from importlib import import_module
from typing import Any

_SCREENS = {
    "calendar": "Calendar",
    "coach": "CoachForm",
    "compare": "CompareScreen",
    "computer": "ComputerScreen",
    "confirm": "Confirm",
    "dashboard": "Dashboard",
    "elsewhere": "ReviewForm",
    "finder": "FinderDialog",
    "help": "Help",
    "importing": "ImportForm",
    "menu": "Menu",
    "name": "NamePrompt",
    "play": "PlayScreen",
    "prompts": "ChallengePrompt",
    "review": "ReviewScreen",
    "settings": "SettingsForm",
    "setup": "SetupForm",
    "share": "ShareRound",
    "training": "TrainingScreen",
}
"""By their modules."""


def load_all() -> None:
    for name in _SCREENS:
        import_module(f"{__name__}.{name}")


def screen(name: str, *arguments: object, **options: object) -> Any:
    return getattr(import_module(f"{__name__}.{name}"), _SCREENS[name])(*arguments, **options)
