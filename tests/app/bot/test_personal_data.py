"""`/stats`, `/export` and `/forget`."""

from app.bot import personal_data
from tests.app.bot.world import SMALL_MASTERMIND
from tests.app.command import run


async def test_stats_are_ones_own_and_of_one_game(world, ann, bob):
    await world.win(ann, ["xylyl"])
    await world.win(ann, ["xylyl"])
    await world.win(ann, ["xylyl", "xylyl"])
    board = await ann.slash("play")
    await ann.give_up(board)

    stats = await ann.slash("stats")
    assert "**4** played · **75%** won\nStreak **0** · best **3**" in stats.text
    assert " 1 ·\n 2 ██████████████ 2\n 3 ███████ 1\n 4 ·\n 5 ·\n 6 ·\n X ███████ 1\n" in stats.text
    assert stats.viewer == ann.id

    bobs_stats = await bob.slash("stats")
    assert "no finished round" in bobs_stats.text
    jotto_stats = await ann.slash("stats", game="jotto")
    assert "no finished round" in jotto_stats.text


async def test_an_export_is_ready_for_the_terminal(world, ann, bob, home, tmp_path):
    refusal = await ann.slash("export")
    assert "nothing to export" in refusal.text

    await world.win(ann, ["xylyl"], length=5)
    await world.win(bob, **SMALL_MASTERMIND)
    await ann.slash("play", game="jotto", daily=True)
    export = await ann.slash("export")
    assert export.viewer == ann.id
    assert b"jotto" not in export.file  # it would give away the secret of a round under way
    assert not (home / "history.sqlite3").exists()

    file = tmp_path / "export.json"
    file.write_bytes(export.file)
    assert "Imported 1 round" in run("import", file).stderr
    assert '"played": 1' in run("stats", "--json").stdout


async def test_an_export_too_large_to_upload_is_zipped(world, ann, tmp_path, monkeypatch):
    monkeypatch.setattr(personal_data, "_LARGEST_UPLOAD", 100)
    await world.win(ann, **SMALL_MASTERMIND)
    export = await ann.slash("export")
    assert "import wordgames-history.zip" in export.text

    file = tmp_path / "wordgames-history.zip"
    file.write_bytes(export.file)
    assert "Imported 1 round" in run("import", file).stderr


async def test_rounds_that_cannot_be_saved_are_still_counted_and_exported(world, ann):
    (world.folder / "players").write_text("in the way")
    await world.win(ann, ["xylyl"], length=5)
    await world.tidy_after(hours=1)
    stats = await ann.slash("stats")
    export = await ann.slash("export")
    assert "**1** played" in stats.text
    assert b"xylyl" in export.file
    assert world.pool.what_was_lost() == "The latest games of 1 player couldn't be saved."


def files_about(person, folder):
    """Return the names of the files in their own folder, or that hold their name or id."""
    id_in_sqlite = person.id.to_bytes(4)
    names = set()
    for path in folder.rglob("*"):
        if not path.is_file():
            continue
        content = path.read_bytes()
        is_their_own = str(person.id) in path.parts
        if is_their_own or person.name.encode() in content or id_in_sqlite in content:
            names.add(path.name)
    return names


async def test_forget_asks_first_and_leaves_no_trace(world, bob):
    ann = world.person(987654321, "Annabel")
    board = await world.win(ann, daily=True)
    await world.win(bob, daily=True)
    await world.tidy_after(minutes=15)  # which makes a backup
    post = await ann.post_challenge("plumb")
    await ann.say("$play-wordle", mention=True)

    question = await ann.slash("forget")
    await ann.press(question, "Keep it")
    kept = files_about(ann, world.folder)
    assert kept >= {"club.sqlite3", "history.sqlite3", "history-1.sqlite3"}

    await ann.delete_their_data()
    stats = await ann.slash("stats")
    assert "no finished round" in stats.text
    review = await ann.press(board, "Review")
    assert "no longer in your history" in review.text
    challenge = await bob.take_challenge(post)
    assert "withdrawn" in challenge.text
    leaderboard = await bob.slash("leaderboard")
    assert "Bob" in leaderboard.text

    await world.tidy_after(minutes=15)
    assert files_about(ann, world.folder) == set()
