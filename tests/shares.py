"""Share texts of games on several boards, as other programs write them."""

QUORDLE = """\
Daily Quordle 987
3️⃣5️⃣
2️⃣4️⃣
m-w.com/games/quordle/
🟩⬜⬜🟨⬜ ⬜⬜⬜⬜⬜
⬜🟨⬜⬜⬜ ⬜⬜⬜⬜⬜
🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜
⬛⬛⬛⬛⬛ ⬜⬜🟨⬜⬜
⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩

⬜⬜🟩⬜🟩 🟨⬜⬜🟨⬜
🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜
⬛⬛⬛⬛⬛ 🟨🟨🟨⬜⬜
⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩"""
QUORDLE_SECRETS = "story", "vivid", "crane", "moist"
QUORDLE_GUESSES = "slate", "crane", "story", "moist", "vivid"

DORDLE = """\
Daily Dordle 0123 3&2/7
🟩⬜⬜🟨⬜ ⬜⬜🟩⬜🟩
⬜🟨⬜⬜⬜ 🟩🟩🟩🟩🟩
🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛
zaratustra.itch.io/dordle"""
DORDLE_SECRETS = "story", "crane"
DORDLE_GUESSES = "slate", "crane", "story"
