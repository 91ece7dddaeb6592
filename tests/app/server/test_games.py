"""Whole games between real SSH clients."""

import asyncio
import shutil
from datetime import timedelta

import asyncssh
import pytest

from app.session.play.moves import Choose, GiveUp, Guess
from app.session.rooms import waiting
from core import Game, Setup
from tests.app.server.clients import MENU, Visitor, all_get_ready, at_friends_page, new_key
from tests.app.server.servers import Server, secret_of_race, server_folder, server_process
from tests.interruptible import press_ctrl_c

COPY_TO_CLIPBOARD = b"\x1b]52"


@pytest.fixture
def lose_patience(monkeypatch):
    """A function after which nobody has to wait before going on without somebody."""
    return lambda: monkeypatch.setattr(waiting, "PATIENCE", timedelta())


async def ann_opens_a_room_for_bob(server, game, *form_keys):
    ann = await server.connect(server.enrol("Ann"))
    ann.open_friends()
    code = await ann.open_room(game, *form_keys)
    bob = await server.connect(server.enrol("Bob", room=code))
    await bob.sees(f"room {code}")
    return ann, bob


# Races


async def test_a_race_in_spanish_gives_nothing_away_early(server, monkeypatch):
    monkeypatch.setattr(Setup, "draw", lambda *_: ("señor",))
    choose_spanish = ["right", "right"]
    ann, bob = await ann_opens_a_room_for_bob(server, Game.WORDLE, *choose_spanish)
    cyd = await at_friends_page(server.address, "Cyd", guest=True)
    await cyd.join_room(server.room_code)
    await all_get_ready(ann, bob, cyd, then_see="Spanish +guess 1")

    # Ann wins, and so may see the others' letters. They see only her score.
    ann.enter("fuego", "señor")
    await ann.sees("Waiting for Bob and Cyd to finish")
    bob.enter("lucha")
    await bob.sees("(?s)guess 2.*2/6")
    await ann.sees("L U C H A")
    bob.press("#")
    await bob.sees("Statistics")
    bob.press("#")
    await bob.sees("guess 2")
    assert "SEÑOR" not in bob.letters_received
    assert "FUEGO" not in bob.letters_received

    # Giving up shows Cyd nothing, and nobody may share or review yet.
    cyd.press("!")
    await cyd.sees("see the word only when")
    cyd.press("enter")
    await cyd.sees("(?s)guesses show when the race is over.*Waiting for Bob")
    await ann.sees("Waiting for Bob to finish")  # or this news could replace her next message
    share_and_review = ["space", "r"]
    for finisher in cyd, ann:
        finisher.press(*share_and_review)
        await finisher.sees("review and share your round when the race is over")
    for word in "SEÑOR", "FUEGO", "LUCHA":
        assert word not in cyd.letters_received
    assert COPY_TO_CLIPBOARD not in ann.output

    # Bob's last guess ends the race.
    bob.enter("mundo", "señor")
    await bob.sees("(?s)Ann won in 2 guesses.*played (better|equally)")
    assert "SEÑOR" in bob.letters_received
    await cyd.sees("(?s)SEÑOR.*F U E G O")
    await ann.sees("You won in 2 guesses")
    ann.press("space")
    await ann.sees("Reply code")
    ann.press("enter")
    await ann.sees("for a rematch")


async def test_a_rematch_goes_on_without_a_racer_who_is_never_ready(server, lose_patience):
    ann_key, bob_key = server.deal_to_ann_and_bob(Game.WORDLE)
    cyd_key = server.enrol("Cyd", room=server.room_code)
    server.play(ann_key, Guess(secret_of_race()))
    server.play(bob_key, GiveUp())
    server.play(cyd_key, GiveUp())
    ann, bob, cyd = [await server.connect(key) for key in (ann_key, bob_key, cyd_key)]
    for racer in ann, bob, cyd:
        await racer.sees("for a rematch")

    bob.get_ready()
    await bob.sees("Waiting for Ann and Cyd")
    ann.get_ready()
    await ann.sees("Waiting for Cyd")
    lose_patience()
    take_back_and_get_ready = ["enter", "enter"]
    bob.press(*take_back_and_get_ready)
    await bob.sees(r"Press \+ to go on")
    bob.go_on_without_them()
    await bob.sees("wins: Ann 1, You 0 guess 1")
    await cyd.sees(f"Room {server.room_code} went on without you")


async def test_a_race_outlasts_a_kill_and_a_stop_says_so():
    earlier_server = Server()
    ann_key, bob_key = earlier_server.deal_to_ann_and_bob(Game.WORDLE)
    await earlier_server.stop()

    async with server_process() as (process, first_address):
        ann = await Visitor.at(first_address, ann_key)
        ann.enter("xylyl")
        await ann.sees("guess 2")
        process.kill()

    async with server_process() as (process, address):
        assert address.username == first_address.username
        assert address.fingerprint == first_address.fingerprint
        ann = await Visitor.at(address, ann_key)
        bob = await Visitor.at(address, bob_key)
        await ann.sees("(?s)guess 2.*X Y L Y L")
        ann.enter(secret_of_race())
        await ann.sees("Waiting for Bob")
        bob.give_up()
        await bob.sees("Ann won in 2 guesses")

        press_ctrl_c()
        assert await ann.farewell() == "The server is stopping. Your rounds are saved.\r\n"
        await bob.farewell()
        assert await process.wait() == 0


# Duels


async def test_a_duel_outlasts_a_dropped_connection(server):
    ann_key, bob_key = server.deal_to_ann_and_bob(Game.JOTTO)
    ann = await server.connect(ann_key)
    bob = await server.connect(bob_key)
    await bob.sees("choose a secret")
    ann.enter("fjord")
    await ann.sees("Bob is choosing")
    bob.enter("plumb")
    await bob.sees("Ann is thinking")
    bob.enter("crane")
    await bob.sees("It isn't your turn")
    await ann.sees("Your turn")
    ann.enter("moist")
    mark_q = ["space", "q", "space"]
    ann.press(*mark_q)
    await ann.sees("Bob is thinking")
    assert "PLUMB" not in ann.letters_received

    ann.drop_connection()
    bob.press("enter")  # his refused guess is still typed
    await bob.sees(r"Waiting for Ann \(away\)")
    ann = await server.connect(ann_key)
    await ann.sees("(?s)M O I S T 1.*C R A N E 1.*Your turn")
    assert "PLUMB" not in ann.letters_received
    assert "FJORD" not in bob.letters_received

    ann.enter("plumb")
    await ann.sees("You won in 2 guesses")
    await bob.sees("(?s)Ann 1, You 0.*You lost: Ann won.*FJORD")


async def test_a_duellist_who_timed_out_while_away_is_told_on_coming_back(server, lose_patience):
    ann_key, bob_key = server.deal_to_ann_and_bob(Game.JOTTO)
    server.play(ann_key, Choose("fjord"))
    server.play(bob_key, Choose("plumb"))
    ann = await server.connect(ann_key)
    bob = await server.connect(bob_key)
    await ann.sees("Your turn")
    bob.press("!")
    await bob.sees(r"You resign, and Ann wins the duel\.")
    bob.press("n")
    await bob.sees("Ann is thinking")

    lose_patience()
    ann.drop_connection()
    await bob.sees(r"Ann \(away\). Press \+ to go on")
    bob.go_on_without_them()
    await bob.sees("Ann ran out of time: you win")
    ann = await server.connect(ann_key)
    await ann.sees("You ran out of time in room")


async def test_a_duellist_who_waits_for_the_last_reply_is_not_asked_to_resign(server):
    ann = await server.connect(server.enrol("Ann"))
    ann.open_friends()
    allow_a_last_reply = ["down", "down", "down", "right"]
    code = await ann.open_room(Game.JOTTO, *allow_a_last_reply)
    with server.acting_for(server.enrol("Bob", room=code)) as bob:
        bob.room.toggle_ready(bob.id)
        await all_get_ready(ann, then_see="choose a secret")
        bob.room.seat(bob.id).submit(Choose("plumb"))
        ann.enter("fjord", "plumb")
        await ann.sees("One last reply")

        try_to_give_up_and_then_leave = ["!", "/"]
        ann.press(*try_to_give_up_and_then_leave)
        await ann.sees("Leave the room")
    assert "YOURESIGN" not in ann.letters_received


# Matches


async def play_a_game_that_ann_wins(ann, bob):
    await all_get_ready(ann, bob, then_see="Make a code")
    ann.forget_output()
    bob.forget_output()
    ann.enter("pgpo")
    await ann.sees("Bob is making a code")
    bob.enter("bbpy")
    await bob.sees("guess 1")

    bob.enter("rrrr")
    await bob.sees("guess 2")
    await ann.sees("(?s)R R R R.*Bob is breaking your PGPO")
    assert "PGPO" not in bob.letters_received
    bob.enter("pgpo")
    await bob.sees("You took 2 guesses. Ann is breaking")
    await ann.sees("Bob took 2 guesses")
    assert "BBPY" not in ann.letters_received

    ann.press("enter")
    ann.enter("bbpy")
    await ann.sees("You broke it in 1 guess")


async def test_a_match_keeps_each_code_secret_and_ends_in_a_rematch(server):
    choose_two_games = ["down", "left"]
    ann, bob = await ann_opens_a_room_for_bob(server, Game.MASTERMIND, *choose_two_games)
    await ann.sees("Press Enter when")
    await play_a_game_that_ann_wins(ann, bob)
    await ann.sees("next game")
    await bob.sees("next game")
    await play_a_game_that_ann_wins(ann, bob)
    await bob.sees("(?s)Ann 1, You 0.*Ann wins the match, 2 guesses to 4")

    await all_get_ready(ann, bob, then_see="game 1 of 2")
    await bob.leave_room()
    await ann.sees("Bob left before the guessing began")


# OpenSSH


def openssh_command(address, folder, *, with_key):
    """Return an `ssh` command that trusts only this server, and reads none of the user's files."""
    key_file = folder / "key"
    key_file.touch(0o600)
    new_key().write_private_key(key_file)
    host_key = asyncssh.read_private_key(server_folder() / "host_key").export_public_key()
    known_hosts = folder / "known_hosts"
    known_hosts.write_text(f"[127.0.0.1]:{address.port} {host_key.decode()}")
    options = [
        f"-oUserKnownHostsFile={known_hosts}",
        "-oStrictHostKeyChecking=yes",
        "-oIdentityAgent=none",
        f"-oIdentityFile={key_file}",
        f"-oPubkeyAuthentication={'yes' if with_key else 'no'}",
    ]
    ssh, *destination = address.command.split()
    return [ssh, "-F", "/dev/null", *options, *destination]


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH isn't installed")
@pytest.mark.parametrize(
    ("with_key", "greeting", "farewell"),
    [(True, MENU, "Your rounds are saved"), (False, "without a key", "you leave nothing")],
)
async def test_openssh_plays(server, tmp_path, with_key, greeting, farewell):
    pytest.importorskip("termios", reason="needs a pty")
    from tests.terminal.terminal import Terminal

    def play():
        with Terminal(openssh_command(server.address, tmp_path, with_key=with_key)) as terminal:
            terminal.wait_for(greeting)
            terminal.send("1xylyl\r")
            terminal.wait_for("guess 2 of 6")
            terminal.send("\x1b")
            terminal.wait_for("round in progress")
            terminal.send("q")
            assert terminal.wait_for_exit() == 0
            assert terminal.restored
            assert farewell in terminal.output.decode()

    await asyncio.to_thread(play)


# Several boards


async def test_a_visitor_turns_to_a_board(server):
    ann = await server.connect(server.enrol("Ann"))
    await ann.sees(MENU)
    ann.press("4")
    await ann.sees("guess 1 of 9")
    ann.press(">", ">")
    await ann.sees("Turned to board 2")
    ann.press("0")
    await ann.sees("esc Menu")
