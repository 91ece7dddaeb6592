"""The line mode, for a screen reader or a terminal that can't show the full screen."""

import pytest

from app.session.accounts.quotas import SECONDS_PER_PLAYER
from app.session.play.dealer import daily_secrets
from core import Game, Opponent, Series, Setup, daily_number
from tests.app.server.clients import MENU, connect, new_key
from tests.app.server.patches import crash

ESCAPE = b"\x1b"
BACKSPACE = "\x7f"
LEFT_ARROW = "\x1b[D"
CTRL_C = "\x03"
CTRL_D = "\x04"


async def run_without_a_terminal(server, key, typed):
    async with connect(server.address, key) as connection:
        return await connection.run(input=typed)


def unfinished_guesses(server, key):
    with server.acting_for(key) as visit:
        [record] = visit.history.unfinished()
    return list(record.guesses)


@pytest.mark.parametrize(
    ("options", "leaving_key"), [({"term": "dumb"}, CTRL_D), ({"command": "plain"}, CTRL_C)]
)
async def test_a_line_is_echoed_and_edited_without_escape_codes(server, options, leaving_key):
    ann = await server.connect(new_key(), **options)
    ann.enter("wordle", f"xyz{BACKSPACE}ly{LEFT_ARROW}l")
    await ann.sees("Guess 1 of 6: xylyl\n")
    await ann.sees("Guess 2 of 6:")
    ann.type(leaving_key)
    assert "Your rounds are saved" in await ann.farewell()
    assert ESCAPE not in ann.output
    assert unfinished_guesses(server, ann.key) == ["xylyl"]


async def test_piped_lines_play_a_daily_which_is_ranked(server):
    key = server.enrol("Ann")
    series = Series(Game.MASTERMIND)
    [secret] = daily_secrets(series, daily_number(server.state.pool.clock().date()))
    result = await run_without_a_terminal(server, key, f"chess\nmastermind daily\n{secret}")
    assert result.exit_status == 0
    assert "\r" not in result.stdout
    assert "Your rounds are saved" in result.stderr
    with server.acting_for(key) as visit:
        [standing] = visit.leaderboard(series).today
    assert standing.name == "Ann"
    assert standing.wins == 1


async def test_a_secret_for_a_friend_at_the_same_keyboard_is_hidden(server):
    key = new_key()
    with server.acting_for(key) as visit:
        visit.player.settings.remember(Setup(Game.JOTTO, opponent=Opponent.FRIEND))
    ann = await server.connect(key, term="dumb")
    ann.enter("jotto", "crane")
    await ann.receives(r"(?s)draws one\): .*draws one\): ")
    assert "CRANE" not in ann.letters_received


async def test_a_spent_quota_refuses_the_solver_but_takes_a_guess(server):
    key = server.enrol("Ann")
    quotas = server.state.account_of_key(key.get_fingerprint()).quotas
    quotas.solver.level = -SECONDS_PER_PLAYER
    quotas.history.level = -SECONDS_PER_PLAYER
    typed = "\n!review slate crane\n!stats\nxylyl\n"
    result = await run_without_a_terminal(server, key, typed)
    assert result.stdout.count("You have had your share of") == 2
    assert unfinished_guesses(server, key) == ["xylyl"]


async def test_a_racer_in_the_line_mode_is_away_from_their_room(server):
    ann_key, bob_key = server.deal_to_ann_and_bob(Game.WORDLE)
    ann = await server.connect(ann_key, term="dumb")
    await ann.sees("Which game")
    with server.acting_for(bob_key) as bob:
        present = [person.name for person in bob.room_view.people if person.present]
    assert present == ["Bob"]


async def test_a_crash_sends_a_dumb_terminal_no_escape_code(server, every_process):
    every_process.setattr("app.session.play.dealer.Dealer.resume", crash)
    ann = await server.connect(new_key(), term="dumb")
    ann.enter("wordle")
    assert "went wrong on the server" in await ann.farewell()
    assert ESCAPE not in ann.output
    assert b"private" not in ann.output


async def test_a_screen_reader_is_told_of_the_line_mode_before_the_full_screen(server):
    ann = await server.connect(new_key())
    await ann.sees(MENU)
    before_any_escape_code, _, _ = ann.output.partition(ESCAPE)
    assert b"add the word plain" in before_any_escape_code
