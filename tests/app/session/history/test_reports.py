"""Telling one variant's report from another's."""

from app.session.history.statistics import Statistics
from app.words.loading import load_lists
from core import Game, Setup
from tests.app.driver import playing
from tests.histories import PeekingDealer, someone


def win_on_own_list(path, words):
    path.write_text(words)
    player = someone()
    setup, _ = load_lists(player.library, Setup("wordle"), path, None, exact=False)
    seat = PeekingDealer(player).draw(setup)
    seat.guess(seat.record.secrets[0])


async def test_the_dashboard_reaches_both_of_two_variants_with_one_name(tmp_path):
    win_on_own_list(tmp_path / "pets.txt", "puppy kitty")
    win_on_own_list(tmp_path / "pets.txt", "puppy kitty bunny")
    first, second = Statistics(someone()).reports()[Game.WORDLE]
    assert first.name == second.name

    async with playing() as player:
        await player.press("s")  # the dashboard
        await player.press("right")  # Wordle's page
        assert player.app.screen.report.variant == first.variant
        await player.press("v")  # the next variant
        assert player.app.screen.report.variant == second.variant
