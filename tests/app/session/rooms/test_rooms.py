"""Rooms and visits, with no connection and no screen."""

import json
import shutil
from datetime import timedelta

import pytest

from app.session.accounts import limits
from app.session.accounts.player_pool import PlayerPool, StorageError
from app.session.accounts.quotas import TooBusy
from app.session.play.dealer import Dealer
from app.session.play.moves import Choose, GiveUp, Guess, MarkLetters
from app.session.rooms.room import LAPSE
from app.session.rooms.server_state import ServerState
from app.session.rooms.visit import export_of
from app.session.rooms.waiting import PATIENCE
from app.session.work import never
from app.text.friends import who_played_best, who_won
from app.text.rounds import outcome
from core import Game, GameError, Refusal, Series
from tests.app.session.play.test_seats import texts
from tests.histories import FIXTURES, exported


def test_a_racer_sees_colours_and_no_letters_until_they_find_the_word(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    ann.guess("slate", "crane")
    bob.guess("moist")
    seen = [bob.room_view, bob.seat.view]
    assert texts(seen).isdisjoint(["slate", "crane"])
    assert [clue.reply for clue in bob.room_view.racers[0].clues] == [(0, 0, 2, 0, 2), (2,) * 5]
    assert "moist" in texts(ann.room_view)
    assert bob.player.history.everything() == []


def test_a_race_names_its_winner_and_its_best_player_and_keeps_score(server):
    ann, bob, cyd = server.room(Game.WORDLE, "Ann", "Bob", "Cyd")
    cyd.guess("slate", "brace", "crane")
    bob.guess("mamma", "crane")
    with pytest.raises(Refusal, match="under way"):
        bob.get_ready()
    ann.guess("fuzzy", "crane")
    assert len(list(cyd.room.judging(cyd.id, never))) == 3
    assert not ann.room.has_unjudged(ann.id)
    entries = ann.room_view.entries
    assert who_won(entries, race=True) == "Bob won: 2 guesses, and the first to finish."
    assert who_played_best(entries).startswith("Cyd played best")
    for visit in ann, bob, cyd:
        visit.get_ready()
    assert (ann.wins, ann.seat.view.round.guesses) == ({"Ann": 0, "Bob": 1, "Cyd": 0}, ())
    assert [r.score for r in cyd.player.history.finished()] == ["3/6"]


def test_a_win_with_a_hint_comes_after_one_without(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    ann.seat.use_help("fact")
    ann.guess("crane")
    bob.guess("slate", "crane")
    assert ann.wins == {"Ann": 0, "Bob": 1}


def test_a_latecomer_races_too_but_nobody_gets_a_second_start(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    cyd, dee, code = server.visit("Cyd"), server.visit("Dee"), ann.room.code
    bob.guess("slate")
    cyd.join(code)
    assert cyd.seat.view.under_way
    bob.room.leave(bob.id)
    bob.join(code)
    ann.guess("crane")
    dee.join(code)
    assert (bob.seat, dee.seat) == (None, None)
    assert "crane" not in texts([bob.room_view, dee.room_view])


@pytest.mark.parametrize(("game", "most"), [(Game.WORDLE, 8), (Game.JOTTO, 2)])
def test_a_full_room_and_a_wrong_code_are_refused(server, game, most):
    first, *_ = server.room(game, *[f"Ann{n}" for n in range(most)], start=False)
    late = server.visit("Bob")
    for code, cause in (first.room.code, "is full"), ("AAAA", "No room"), ("AB", "4 letters"):
        with pytest.raises(Refusal, match=cause):
            late.join(code)


def test_two_of_one_name_are_told_apart(server):
    [ann], other = server.room(Game.WORDLE, "Ann", start=False), server.visit("ANN")
    other.join(ann.room.code)
    assert list(ann.wins) == ["Ann", "ANN 2"]


def test_a_racer_who_walks_away_is_left_behind_and_keeps_their_round(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    ann.guess("crane")
    server.now += PATIENCE - timedelta(seconds=1)
    bob.guess("slate")
    seat, server.now = bob.seat, server.now + PATIENCE - timedelta(seconds=1)
    with pytest.raises(Refusal, match="long enough"):
        ann.room.go_on(ann.id)
    server.now += timedelta(seconds=1)
    ann.room.go_on(ann.id)
    assert (bob.room, ann.wins, ann.room_view.playing) == (None, {"Ann": 1}, False)
    with pytest.raises(Refusal, match="broken off"):
        seat.submit(Guess("crane"))
    assert Dealer(bob.player).resume(Game.WORDLE).view.round.guesses == ("slate",)


def test_somebody_who_is_never_ready_can_be_left_behind_too(server):
    ann, bob, cyd = server.room(Game.WORDLE, "Ann", "Bob", "Cyd", start=False)
    ann.get_ready()
    bob.get_ready()
    server.now += PATIENCE
    bob.room.go_on(bob.id)
    assert (cyd.room, ann.room_view.playing) == (None, True)


def test_a_duel_with_marks_of_ones_own_and_a_rematch_that_changes_sides(server):
    ann, bob = server.room(Game.JOTTO, "Ann", "Bob")
    ann.seat.submit(Choose("crane"))
    bob.seat.submit(Choose("plumb"))
    bob.seat.submit(MarkLetters("q", "out"))
    ann.guess("moist")
    assert texts([ann.seat.view, ann.room_view]).isdisjoint(["plumb", "q"])
    bob.guess("crane")
    [lost], [won] = (exported(visit.player.history.finished()) for visit in (ann, bob))
    assert [outcome(lost), outcome(won)] == ["You lost: Bob won in 1 guess", "You won in 1 guess!"]
    for visit in ann, bob:
        visit.get_ready()
    for visit in ann, bob:
        visit.seat.submit(Choose("crane"))
    assert (ann.room_view.due, bob.room_view.due, bob.wins) == (False, True, {"Ann": 0, "Bob": 1})


@pytest.mark.parametrize(("secrets", "wins"), [(1, 0), (2, 1)])
def test_a_duellist_who_stalls_loses_once_the_guessing_has_begun(server, secrets, wins):
    ann, bob = server.room(Game.JOTTO, "Ann", "Bob")
    for visit in (bob, ann)[:secrets]:
        visit.seat.submit(Choose("crane"))
    server.now += PATIENCE - timedelta(seconds=1)
    if wins:
        ann.seat.submit(MarkLetters("q"))  # which is no move
    server.now += timedelta(seconds=1)
    with pytest.raises(Refusal):
        ann.room.go_on(ann.id)
    bob.room.go_on(bob.id)
    assert bob.wins == {"Bob": wins}
    assert len(bob.player.history.finished()) == wins


@pytest.mark.parametrize(("reply", "result"), [("crane", "drew in 1"), ("moist", "won in 1")])
def test_whoever_has_found_the_word_may_leave_before_the_last_reply(server, reply, result):
    ann, bob = server.room(Game.JOTTO, "Ann", "Bob", last_reply=True)
    ann.seat.submit(Choose("crane"))
    bob.seat.submit(Choose("plumb"))
    assert ann.room_view.forfeits
    ann.guess("plumb")
    assert (ann.room_view.forfeits, bob.room_view.forfeits) == (False, True)
    ann.room.leave(ann.id)
    server.restart()
    (bob := server.visit("Bob")).guess(reply)
    assert [record.result for record in ann.player.history.finished()] == [result]
    assert (bob.wins, bob.room_view.playing) == ({"Bob": 0}, False)


def test_giving_up_or_walking_in_is_no_way_to_put_others_out(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    server.now += PATIENCE
    ann.seat.submit(GiveUp())
    (cyd := server.visit("Cyd")).join(bob.room.code)
    assert [visit.room_view.patience for visit in (ann, bob, cyd)] == [PATIENCE, None, PATIENCE]


def test_a_full_server_frees_the_keys_that_never_played(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 2)
    ann, bob = server.visit("Ann"), server.visit("Bob")
    daily(ann)
    ann.end()
    bob.end()
    server.now += LAPSE
    server.state.tidy()
    assert [server.visit(name).guest for name in ("Cyd", "Bob", "Ann")] == [False, True, False]


def test_a_match_outlasts_a_restart_at_every_step(server):
    server.room(Game.MASTERMIND, "Ann", "Bob", games=2)
    first = [("Ann", Choose("RROY")), ("Bob", Choose("BBGG")), ("Bob", Guess("RROY"))]
    first += [("Ann", Guess(code)) for code in ("RRRR", "OOOO", "BBGG")]
    second = [("Bob", Choose("PPPP")), ("Ann", Choose("ROYG"))]
    second += [("Bob", Guess("GGGG")), ("Bob", Guess("ROYG")), ("Ann", Guess("PPPP"))]
    for game in first, second:
        for name, move in game:
            server.visit(name).seat.submit(move)
            server.restart()
        ann, bob = server.visit("Ann"), server.visit("Bob")
        if game is first:
            assert ann.wins == {"Ann": 0, "Bob": 0}
            ann.get_ready()
            bob.get_ready()
    assert (ann.seat.view.match.points, ann.wins) == ((4, 3), {"Ann": 0, "Bob": 1})


def test_leaving_a_match_loses_it(server):
    ann, bob = server.room(Game.MASTERMIND, "Ann", "Bob")
    for visit in ann, bob:
        visit.seat.submit(Choose("RROY"))
    ann.seat.list_candidates(True)
    bob.room.leave(bob.id)
    assert (ann.seat, ann.room_view.walkover) == (None, ("Bob", True, None))
    assert (ann.wins, ann.room_view.playing, ann.player.history.everything()) == (
        {"Ann": 1},
        False,
        [],
    )


def test_a_stored_room_of_format_1_opens(server):
    shutil.copy(FIXTURES / "room-1.json", server.folder / "rooms" / "BCDF.json")
    stored = json.loads((FIXTURES / "room-1.json").read_bytes())
    for id, name in stored["people"].items():
        server.state.pool.roster.add_key(f"key of {name}", int(id))
    (server.folder / "rooms" / "ZZZZ.json").write_text("{cut sho")
    server.restart()
    bob = server.visit("Bob")
    assert (bob.seat.view.rival.guesses, bob.seat.view.own_secret) == (("moist",), "plumb")
    bob.guess("crane")
    assert bob.wins == {"Ann": 0, "Bob": 1}


def test_a_stored_race_of_format_1_opens_and_drops_whoever_was_forgotten(server):
    """Ann has won it, Bob is still guessing, Cyd has left, and a fourth racer was forgotten."""
    path = server.folder / "rooms" / "NMNN.json"
    shutil.copy(FIXTURES / "room-1-race.json", path)
    *known, forgotten = json.loads(path.read_bytes())["contest"]["places"]
    for place in known:
        server.state.pool.roster.add_key(f"key of {place['name']}", place["member"])
    server.restart()
    assert str(forgotten["member"]) not in path.read_text()
    ann, bob, cyd = (server.visit(name) for name in ("Ann", "Bob", "Cyd"))
    bob.guess("crane")
    assert bob.wins == {"Ann": 1, "Bob": 0}
    assert ann.player.history.finished()[0].guesses == ("slate", "crane")
    assert bob.player.history.finished()[0].guesses == ("moist", "crane")
    assert cyd.player.history.unfinished()[0].guesses == ("fuzzy",)


def test_an_empty_room_lapses_and_a_racer_keeps_their_round(server):
    ann, bob = server.room(Game.WORDLE, "Ann", "Bob")
    ann.guess("slate")
    ann.end()
    server.now += LAPSE
    server.state.tidy()
    assert bob.room
    bob.end()
    server.now += LAPSE
    server.state.tidy()
    assert (bob.room, [*server.folder.glob("rooms/*")]) == (None, [])
    assert len(server.visit("Ann").player.history.unfinished()) == 1


@pytest.mark.parametrize("killed", [False, True])
def test_nothing_of_a_guest_stays(server, killed):
    [ann], guest = server.room(Game.WORDLE, "Ann", start=False), server.visit("Zed", guest=True)
    guest.join(ann.room.code)
    for visit in ann, guest:
        visit.get_ready()
    guest.guess("slate")
    server.restart() if killed else guest.end()
    assert server.state.pool.roster.ids_with_histories() == [ann.id]
    assert not [p for p in server.folder.rglob("*.*") if b"Zed" in p.read_bytes()]


def daily(visit, *guesses):
    seat = Dealer(visit.player).daily(Game.WORDLE)
    for guess in (*guesses, *seat._sitting.record(0).secrets):
        visit.submit(seat, Guess(guess))
    return seat.view.record


def test_the_dailys_leaderboard_has_first_tries_by_those_with_keys(server):
    ann, bob, guest = server.visit("Ann"), server.visit("Bob"), server.visit("Zed", guest=True)
    ann.player.delete(daily(ann, "fuzzy", "mamma"))
    for visit, guesses in (ann, []), (bob, ["fuzzy"]), (guest, []):
        daily(visit, *guesses)
    today = guest.leaderboard(Series(Game.WORDLE)).today
    assert [(each.name, each.results[0].score) for each in today] == [
        ("Bob", "2/6"),
        ("Ann", "3/6"),
    ]


def test_an_export_has_only_ones_own_finished_rounds_and_forgetting_leaves_nothing(server):
    ann, bob = server.room(Game.WORDLE, "Annabel", "Bob")
    daily(ann, "fuzzy")
    daily(bob, "mamma")
    ann.guess("slate")
    [round] = json.loads(export_of(server.state, "key of Annabel", csv=False).data)["rounds"]
    assert round["guesses"][0] == "fuzzy"
    ann.forget()
    ann.end()
    assert not [p for p in server.folder.rglob("*.*") if b"Annabel" in p.read_bytes()]
    assert [each.name for each in bob.leaderboard(Series(Game.WORDLE)).today] == ["Bob"]
    with pytest.raises(GameError, match="no history for your key"):
        export_of(server.state, "key of Annabel", csv=False)


def test_a_full_history_says_so_and_play_goes_on(server, monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES", 1000)
    ann = server.visit("Ann")
    assert daily(ann, "fuzzy").won
    assert "your history has filled its" in ann.player.notice


def test_trouble_with_a_history_names_none_of_the_servers_paths(server):
    ann = server.visit("Ann")
    ann.player.history.database.path.write_bytes(b"damaged" * 999)
    daily(ann)
    assert "damaged" in ann.player.notice
    assert str(server.folder) not in ann.player.notice


def test_past_the_most_keys_a_newcomer_is_a_guest(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KEYS", 1)
    assert [server.visit(name).guest for name in ("Ann", "Bob", "Ann")] == [False, True, False]


def test_slow_work_is_cut_off_and_then_refused(server, monkeypatch):
    seconds = iter(range(0, 1000, 4))
    monkeypatch.setattr("app.session.accounts.quotas.thread_time", lambda: next(seconds))
    work = server.visit("Ann").metered(lambda stop: iter(stop, True))
    for cause in "for one request", "for one request", "your share":
        with pytest.raises(TooBusy, match=cause):
            list(work(never))


def test_two_servers_cannot_share_a_folder(server):
    with pytest.raises(StorageError, match="another server"):
        ServerState(PlayerPool(server.folder))


def test_an_allowance_refills_up_to_its_burst():
    now = [0]
    allowance = limits.RateLimiter(limits.Rate(3, 1), lambda: now[0])
    assert [allowance.take(2), allowance.take(2), allowance.take()] == [True, False, True]
    now[0] = 100
    assert (allowance.left, allowance.is_full) == (3, True)
