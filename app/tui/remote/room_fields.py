"""The fields of the form in which friends choose what their room plays."""

from app.session.rooms.room_options import RACE_FIELD, ROOM_OPTIONS, RoomOptions
from app.tui.screens.setup import option_fields
from app.tui.widgets.form import Field
from core import Setup

_ABOUT_A_RACE = "Everybody looks for the same secret. The fewest guesses win."
_ABOUT_A_PAIR = "Two players each set a secret for the other, and the rest watch."


def room_fields(options: RoomOptions) -> list[Field]:
    fields = [field for field in option_fields(options) if field.name in ROOM_OPTIONS]
    if options.offers_a_contest_for_two:
        return [_race_field(options), *fields]
    return fields


def _race_field(options: RoomOptions) -> Field:
    for_two = Setup(options.game).among_friends
    return Field(
        RACE_FIELD,
        label="Play a",
        choices=[False, True],
        value=options.is_race,
        about=_ABOUT_A_RACE if options.is_race else _ABOUT_A_PAIR,
        names={False: "match" if for_two.is_match else "duel", True: "race"},
    )
