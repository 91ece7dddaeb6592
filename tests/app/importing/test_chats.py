"""Share texts in chats, as text, JSON and zips; and a browser's storage."""

import io
import json
import zipfile

import pytest

from app.importing.readers import json_files, zip_files
from app.importing.senders import WhoseGames
from app.storage.history import History
from core import GameError
from tests.app.files import MISS, WIN, bring, held, share

SAID = [("Zoë Ng", share(1500, 3)), ("Raj", share(1500, 5)), ("Zoë Ng", share(1501, "X", "*"))]
HERS = {1500: "3/6", 1501: "X/6*"}
STAMP = "7/28/25, 8:00 AM - Zoë: "


def chat(form):
    return "\n".join(form.format(name, text) for name, text in [("Raj", "morning"), *SAID])


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def as_bytes_of_utf_8(text):
    return text.encode().decode("latin-1")


@pytest.mark.parametrize(
    "file",
    [
        chat("7/28/25, 8:00\u202fAM - {}: {}"),
        chat("\u200e[28.07.25, 08:00:12] ~\u202f{}: \u200e{}"),
        chat("[08:00, 28/07/2025] {}: {}"),
        chat("2025-07-28 08:00 <{}> {}").replace("Zoë Ng", "Zoë"),
        chat("[7/28/2025 8:00 AM] {}\n{}\n"),
        chat("{} — Yesterday at 8:00 AM\n{}"),
        chat("{}, [28.07.2025 08:00]\n{}\n"),
        chat("{}\n  8:00 AM\n{}"),
        chat("Jul 28, 2025  8:01:11 AM (Read by you after 2 minutes)\n{}\n{}\n"),
        chat("{}: {}"),
        chat("{}:\n{}\n"),
        chat("[2025/7/28 上午8:01:02] {}: {}"),
        chat("2025-07-28, 08 h 01 - {} : {}"),
        chat("28/07/25 8:01 da manhã - {}: awake since 5:30\nup at 6:00\n{}"),
        chat("[{}] [오전 8:01] {}"),
        json.dumps([{"sender": n, "content": {"body": t}} for n, t in SAID]),
        chat("7/28/25, 8:00 AM - {}: phew\n{}").replace("\n", "\r\n").encode("utf-16"),
        "Author,Date,Content\n" + chat('{},2025-07-28T08:00:00,"{}"'),
        json.dumps([{"user": "U7", "user_profile": {"real_name": n}, "text": t} for n, t in SAID]),
        json.dumps({"messages": [{"author": {"name": n}, "content": t} for n, t in SAID]}),
        json.dumps(
            {
                "messages": [
                    {"from": n, "text": [t, {"text": "#w"}], "entities": [t]} for n, t in SAID
                ]
            }
        ),
        json.dumps(
            [
                {"sender_name": as_bytes_of_utf_8(n), "content": as_bytes_of_utf_8(t)}
                for n, t in SAID
            ]
        ),
        "\n".join(json.dumps({"sender": n, "body": t}) for n, t in SAID),
        zipped(**{"_chat.txt": chat("[28.07.25, 08:00:12] {}: {}"), "photo.jpg": b"\xff\xd8\0"}),
        zipped(
            **{f"{i}.json": json.dumps([{"user": n, "text": t}]) for i, (n, t) in enumerate(SAID)}
        ),
    ],
    ids=lambda _: "",
)
def test_a_groups_chat(file):
    with pytest.raises(WhoseGames, match=r"several people: Zoë.* \(2\) and Raj \(1\)$"):
        bring(file)
    assert held() == {}
    assert not bring(file, "zoë").skipped
    assert held() == HERS


def test_a_sender_who_is_not_there():
    with pytest.raises(WhoseGames, match="'Sam' isn't one of its senders: Zoë Ng"):
        bring(chat("{}: {}"), "Sam")


def test_whoever_has_no_name_is_a_sender_too():
    with pytest.raises(WhoseGames, match=r"unnamed \(1\) and Mum \(1\)"):
        bring(f"{share(1500, 3)}\n\nMum: {share(1501, 2)}")
    with pytest.raises(GameError, match="no senders' names"):
        bring(share(1500, 3), "Mum")


def test_a_name_carries_no_escape_codes():
    with pytest.raises(WhoseGames) as refusal:
        bring(chat("7/28/25, 8:00 AM - {}\x1b[2J: {}"))
    assert "Raj[2J" in str(refusal.value)


@pytest.mark.parametrize(
    "message",
    [
        share(1500, 3) + " (edited)",
        share(1500, 3) + "\n🩷🫨 so close\n⬛⬛⬛⬛⬛",
        share(1500, 3).replace(MISS, MISS + " " * 30_000),
        share(1500, 3).replace("\n", " "),
        "Wordle 1,500 3/6",
        "Phew! " + share(1500, 3),
        "got it " + share(1500, 3),
        share(1500, 3) + "\nhttps://www.nytimes.com/games/wordle",
    ],
    ids=range(8),
)
def test_what_is_said_around_a_share_is_no_matter(message):
    assert bring(STAMP + message).summary == "Imported 1 result from Zoë"
    assert held() == {1500: "3/6"}


@pytest.mark.parametrize(
    ("message", "why"),
    [
        ("Wordle 1,501 0/6", "isn't a possible result"),
        (f"Wordle 1,501 1/6\n\n{MISS}\n{WIN}", "don't add up"),
        ("dad got Wordle 900 1/6", "only a mention"),
        ("Wordle 900 1/6 is still my best", "only a mention"),
        ("Star Wars " + share(88, 2), "another game"),
        (share(412, 2) + "\n\nwordle.at", "another game"),
        ("Wordle 12 1/8\n" + WIN, "another game"),
        ("Loved “" + share(1400, 2) + "”", "quoted"),
        ("see\n> " + share(1400, 2), "quoted"),
        (share(99_000, 2), "hasn't come out yet"),
        (f"Wordle 20240201 2/6\n⬛⬛🟨⬛🟩 CRANE\n{WIN} ALIVE", "hasn't come out yet"),
        (share(1500, 4), "line 1 has a different game"),
    ],
)
def test_what_is_passed_over(message, why):
    account = bring(f"{STAMP}{share(1500, 3)}\n{STAMP}{message}")
    [(place, cause)] = account.skipped
    assert (place in ("line 6", "line 7"), why in cause, held()) == (True, True, {1500: "3/6"})


def test_several_peoples_shares_without_their_names_are_refused():
    with pytest.raises(GameError, match="several people's games"):
        bring("\n".join(share(n, guesses) for n in (1500, 1501) for guesses in (3, 4)))


def test_rows_with_their_words_make_a_round():
    bring("Wordle 1,500 2/6*\n14,855\n⬛⬛🟨⬛🟩 CRANE (151)\n🟩🟩🟩🟩🟩 ||ALIVE||")
    assert held() == {1500: "crane alive*"}


def test_a_browsers_storage():
    def state(day, status, *rows):
        return {"printDate": day, "data": {"boardState": [*rows, ""], "status": status}}

    states = [
        state("2025-07-28", "WIN", "crane", "alive"),
        state("2025-07-29", "FAIL", *["crane"] * 6),
        state("2025-07-30", "IN_PROGRESS", "crane"),
    ]
    stats = {"gamesPlayed": 3, "guesses": {"2": 1, "4": 1, "fail": 1}, "maxStreak": 2}
    rows = f"dark\ttrue\ngames/ANON\t{json.dumps({'states': states})}\n"
    rows += f"x\t1\nstats\t{json.dumps(stats)}"
    summary = "Imported 1 round, 1 result and the totals of 3 games; 1 passed over"
    assert bring(rows).summary == summary
    assert held() == {1500: "crane alive", 1501: "X/6"}
    assert History().totals()[:4] == (3, [0, 1, 0, 1, 0, 0], 0, 2)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"x" * 20_001, "too big"),
        (zipped(**{"chat.txt": " " * 20_001}), "too big"),
        (zipped(**{f"{n}.txt": "" for n in range(4)}), "a zip may have 3"),
        (zipped(**{"chat.txt": share(1, 2)})[:-30], "the zip can't be read"),
        (zipped(**{"xl/workbook.xml": ""}), "save it as CSV"),
        (b"[" + b"[]," * 200 + b"[]]", "JSON may have"),
        (b"[" * 60 + b'"x"' + b"]" * 60, "nested more than"),
    ],
    ids=range(7),
)
def test_limits(file, cause, monkeypatch):
    monkeypatch.setattr(zip_files, "MOST_BYTES", 20_000)
    monkeypatch.setattr(zip_files, "MOST_FILES", 3)
    monkeypatch.setattr(json_files, "MOST_CONTAINERS", 100)
    with pytest.raises(GameError, match=cause):
        bring(file)
