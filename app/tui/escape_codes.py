"""The codes that turn a visitor's terminal over to the full-screen app, and back."""

_OTHER_SCREEN = 1049
_CURSOR = 25
_WRAPPING = 7
_PASTES_IN_BRACKETS = 2004
_CLICKS = 1000  # without every movement of the mouse, which would all have to be sent
_CLICKS_IN_DECIMAL = 1006
_PLAIN_STYLE = "\x1b[0m"


def _turn_on(*modes: int) -> str:
    return "".join(f"\x1b[?{mode}h" for mode in modes)


def _turn_off(*modes: int) -> str:
    return "".join(f"\x1b[?{mode}l" for mode in modes)


ENTER_FULL_SCREEN = (
    _turn_on(_OTHER_SCREEN)
    + _turn_off(_CURSOR, _WRAPPING)
    + _turn_on(_PASTES_IN_BRACKETS, _CLICKS, _CLICKS_IN_DECIMAL)
)
LEAVE_FULL_SCREEN = (
    _turn_off(_CLICKS_IN_DECIMAL, _CLICKS, _PASTES_IN_BRACKETS)
    + _turn_on(_WRAPPING, _CURSOR)
    + _PLAIN_STYLE
    + _turn_off(_OTHER_SCREEN)
)
