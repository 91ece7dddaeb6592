"""A visitor can always leave with their games, however full their history or spent their quota."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta
from functools import cache
from io import BytesIO

import pytest

from app.importing.imports import Import, ImportNotStored, undo_import
from app.session.accounts import limits, quotas, slow_analysis
from app.session.accounts.player_pool import UNLOAD_AFTER, PlayerPool
from app.session.accounts.quotas import REFILL_TIME, TooBusy
from app.session.history.friend_list import FriendList, has_friends
from app.session.history.friends import Friends
from app.session.rooms.server_state import ServerState
from app.session.work import HistoryWork, never
from app.storage import database, exchange
from app.storage.history import History
from app.storage.merging import Contents
from core import Cancelled, Game, GameError, Setup
from tests.app.short_lists import use_short_lists
from tests.app.visitors import Visitor, export
from tests.friends import import_group
from tests.histories import NOON, PeekingDealer, made_up, played, read_export, someone

WORDLE = Setup("wordle")


class Server:
    """One visitor, Ann, on a server whose clock and processor time a test can move."""

    def __init__(self, folder):
        self.now = NOON
        self.processor_time = 0
        self.state = ServerState(PlayerPool(folder, lambda: self.now))
        self.arrive()

    def arrive(self):
        self.visit = Visitor(self.state, "Ann's key")
        self.quotas = self.visit._account.quotas
        self.analysis = self.visit._analysis
        self.player = self.visit.player
        self.history = self.player.history

    def paste(self, text):
        Import.read(self.player, BytesIO(text.encode())).run()

    def win(self, secret):
        self.player.save(played(WORDLE, secret, [secret], id=secret))
        self.visit.ask_server()  # which brings the server up to date, as a move does

    def fill_history(self, monkeypatch):
        monkeypatch.setattr(limits, "STORED_BYTES", 1000)
        for player in self.player, self.state.account_of_key("Ann's key").player:
            player.history.database.most_bytes = 1000

    def overspend(self, quota):
        with quota.spending():
            self.processor_time += quotas.SECONDS_PER_PLAYER + 1

    def export(self, *, csv=False):
        return export(self.state, "Ann's key", csv=csv)

    def ids_on_disk(self):
        return [record.id for record in History(self.history.database.path).finished()]

    def stay_away(self):
        """End the visit, and wait for as long as takes an idle account out of memory."""
        self.visit.end()
        self.now += UNLOAD_AFTER
        self.state.tidy()


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = Server(tmp_path / "server")
    monkeypatch.setattr(quotas, "thread_time", lambda: server.processor_time)
    yield server
    server.state.close()


def share_text(puzzle):
    return f"Wordle {puzzle} 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n"


@cache
def export_text(rounds):
    return exchange.to_json(Contents(made_up(rounds)))


def break_the_disk(monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(database.Database, "_write", fail)


# Exporting


def test_results_alone_are_exported(server):
    server.paste(share_text(900) + "\n" + share_text(901))
    exported = server.export()
    assert [result.puzzle for result in read_export(exported.data).results] == [900, 901]
    assert exported.message == "Exported 0 rounds and 2 results."
    assert b"result-901-2" in server.export(csv=True).data


def test_totals_alone_are_exported_and_a_csv_says_that_it_lacks_them(server):
    Import.from_figures(server.player, "20", "0 1 5 6 4 2", "3", "7").run()
    progress = read_export(server.export().data).progress
    assert progress["totals:wordle"]["played"] == 20
    assert "Only a JSON export has your totals." in server.export(csv=True).message


def test_an_export_has_a_friends_game_only_once_its_secret_is_found(server):
    friend = someone()
    friend.settings.rename("Bob")
    theirs = PeekingDealer(friend).daily(Game.WORDLE)
    [secret] = theirs.record.secrets
    theirs.guess(secret)
    shared = Friends(friend).share_text(theirs.record)
    reply = Friends(server.player).receive(shared)
    own = PeekingDealer(server.player).daily(Game.WORDLE)
    own.guess("xylyl")
    server.win("fuzzy")

    early = server.export()
    assert reply.code.encode() not in early.data
    assert secret.encode() not in early.data
    assert "Left out 1 unfinished round and 1 reply code" in early.message
    own.guess(secret)
    assert reply.code.encode() in server.export().data


def test_a_full_history_is_exported_with_what_waits_in_memory(server, monkeypatch):
    server.win("crane")
    server.fill_history(monkeypatch)
    server.win("moist")
    rounds = json.loads(server.export().data)["rounds"]
    assert server.ids_on_disk() == ["crane"]
    assert [round["id"] for round in rounds] == ["crane", "moist"]


def test_a_history_that_cannot_be_read_is_not_exported_in_part(server, caplog):
    server.win("crane")
    with closing(sqlite3.connect(server.history.database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    server.win("moist")
    with pytest.raises(GameError, match="can't get at your history"):
        server.export()
    assert "newer" in caplog.text


def test_the_solvers_quota_keeps_nobody_from_their_history(server):
    server.win("crane")
    server.overspend(server.quotas.solver)
    hint = server.visit.metered(lambda _: ["a hint"])
    with pytest.raises(TooBusy, match="share of the solver"):
        list(hint(never))
    statistics = server.visit.metered(HistoryWork(lambda _: ["counted"]))
    assert list(statistics(never)) == ["counted"]

    server.overspend(server.quotas.history)
    assert b"crane" in server.export().data


def test_slow_work_is_cut_off_and_then_refused(server):
    def work_until_stopped(stop):
        while not stop():
            server.processor_time += 4
            yield

    work = server.visit.metered(work_until_stopped)
    for cause in "for one request", "for one request", "for one request", "your share":
        with pytest.raises(TooBusy, match=cause):
            list(work(never))


def test_exporting_without_a_pause_meets_a_quota_of_its_own(server):
    server.win("crane")
    server.overspend(server.state.account_of_key("Ann's key").quotas.exports)
    with pytest.raises(TooBusy, match="time for exports"):
        server.export()


# A full history


def test_a_full_history_lets_rounds_be_deleted_whether_saved_or_waiting(server, monkeypatch):
    server.win("crane")
    server.fill_history(monkeypatch)
    server.win("moist")
    server.win("plumb")
    crane, moist, plumb = server.history.finished()
    server.player.delete(crane)
    server.player.delete(moist)
    assert server.history.finished() == [plumb]
    assert server.ids_on_disk() == []


def test_undoing_an_import_makes_room_for_what_waits(server):
    server.win("crane")
    small = server.history.database.path.stat().st_size
    server.paste(export_text(40))
    server.history.database.most_bytes = small + 20_000
    server.win("moist")
    assert server.history.has_unsaved
    undo_import(server.player)
    assert server.ids_on_disk() == ["crane", "moist"]
    assert server.player.notice == ""


def test_an_import_that_does_not_fit_is_refused_and_play_is_still_saved(server):
    server.win("crane")
    server.history.database.most_bytes = server.history.database.path.stat().st_size
    with pytest.raises(ImportNotStored, match="would take your history past"):
        server.paste(export_text(40))
    assert server.player.notice == ""
    server.win("moist")
    assert server.ids_on_disk() == ["crane", "moist"]


def test_backups_take_only_the_room_that_games_leave(server):
    server.paste(export_text(20))
    file = server.history.database.path
    limit = 4 * file.stat().st_size
    server.history.database.most_bytes = limit
    for puzzle in range(900, 912):
        server.paste(share_text(puzzle))
        history_and_backups = file.parent.rglob("*.sqlite3")
        assert sum(path.stat().st_size for path in history_and_backups) <= limit
    assert len(server.history.results()) == 12
    [latest] = server.history.database.backups.newest_first()
    assert len(History(latest).results()) == 12


# What waits in memory


def test_what_waits_outlasts_idleness_and_is_saved_when_the_disk_is_back(server, monkeypatch):
    with monkeypatch.context() as patch:
        break_the_disk(patch)
        server.win("crane")
        server.stay_away()
        assert b"crane" in server.export().data
    server.state.tidy()
    server.now += UNLOAD_AFTER
    server.state.tidy()
    assert server.ids_on_disk() == ["crane"]
    assert not server.state.pool.is_loaded(server.visit.id)


def test_what_waits_outlasts_a_killed_process_and_is_there_at_the_next_visit(server, monkeypatch):
    server.fill_history(monkeypatch)
    server.win("crane")
    assert server.visit.be_killed().startswith("Your latest games aren't saved")
    server.arrive()
    assert server.ids_on_disk() == []
    assert [record.id for record in server.history.finished()] == ["crane"]


def test_connecting_again_refills_no_quota(server):
    server.overspend(server.quotas.solver)
    server.visit.end()
    server.arrive()
    with pytest.raises(TooBusy, match="share of the solver"):
        list(server.visit.metered(lambda _: ["a hint"])(never))


def test_a_stop_saves_what_a_full_history_had_no_room_for(server, monkeypatch):
    server.fill_history(monkeypatch)
    server.win("crane")
    server.visit.end()
    server.state.close()
    assert server.ids_on_disk() == ["crane"]
    assert server.state.saving_report().startswith("Every round is saved")


def test_a_stop_says_whose_games_it_could_not_save(server, monkeypatch, caplog):
    break_the_disk(monkeypatch)
    server.win("crane")
    server.visit.end()
    server.state.close()
    assert server.state.saving_report() == "The latest games of 1 player couldn't be saved."
    assert f"Player {server.visit.id}'s games aren't saved" in caplog.text


@pytest.mark.parametrize(
    ("mended", "said", "files"),
    [(False, "The latest moves in 1 room couldn't be saved", 0), (True, "Every round is saved", 1)],
)
def test_a_stop_tries_again_to_save_a_room(server, mended, said, files):
    rooms = server.state.pool.folder / "rooms"
    rooms.rmdir()
    server.visit.open_room(server.visit.room_setup(Game.WORDLE))
    if mended:
        rooms.mkdir()
    server.state.close()
    assert server.state.saving_report().startswith(said)
    assert len(list(rooms.glob("*.json"))) == files


# Analysis


def test_analysis_leaves_room_for_hints_and_goes_on_as_the_quota_refills(server, monkeypatch):
    use_short_lists(monkeypatch)
    analyse_round = slow_analysis.analyse_round

    def taking_six_seconds(*arguments):
        analyse_round(*arguments)
        server.processor_time += 6

    def analyse_while_allowed():
        while server.analysis.step(never):
            pass

    monkeypatch.setattr(slow_analysis, "analyse_round", taking_six_seconds)
    for secret in "crane", "moist", "plumb", "slate", "story":
        server.win(secret)
    analyse_while_allowed()
    assert len(server.history.unanalysed()) == 3
    assert server.quotas.solver.share_left == pytest.approx(18 / 30)

    for _ in range(2):
        server.now += REFILL_TIME
        analyse_while_allowed()
    assert server.history.unanalysed() == []


def test_a_round_that_takes_too_long_holds_up_no_other(server, monkeypatch):
    use_short_lists(monkeypatch)
    analyse_round = slow_analysis.analyse_round

    def stuck_on_moist(player, record, stop):
        if record.id == "moist":
            raise Cancelled
        analyse_round(player, record, stop)

    monkeypatch.setattr(slow_analysis, "analyse_round", stuck_on_moist)
    for secret in "crane", "moist", "plumb":
        server.player.save(played(WORDLE, secret, [secret], id=secret, when=server.now))
        server.now += timedelta(minutes=1)
    for _ in range(3):
        assert server.analysis.step(never)
    assert not server.analysis.step(never)
    assert [record.id for record in server.history.unanalysed()] == ["moist"]


@pytest.mark.parametrize("spare_bytes", range(60_000, 260_000, 40_000))
def test_an_import_near_the_limit_never_stops_games_from_being_saved(server, spare_bytes):
    server.win("fuzzy")
    history = server.history
    history.database.most_bytes = history.database.path.stat().st_size + spare_bytes
    with suppress(ImportNotStored):
        server.paste(export_text(200))
    assert history.notice == ""


def test_a_full_history_takes_no_more_friends_but_can_lose_one(server, monkeypatch):
    import_group(server.player, {"Ann": "3", "Ben": "4"})
    server.fill_history(monkeypatch)
    with pytest.raises(ImportNotStored):
        import_group(server.player, {"Ann": "3", "Cy": "4" * 1000}, first_puzzle=1)

    friends = FriendList(server.player)
    friends.remove(friends.labelled("Ben"))
    assert not has_friends(server.player)
