"""Duels and matches against the expert, through a seat."""

from dataclasses import replace

import pytest

from app.session.coach.hints import Hints
from app.session.play.moves import Wait
from app.session.work import never
from core import Refusal, Setup
from tests.app.driver import playing
from tests.histories import PeekingSeat, dealer, someone

DUEL = Setup("jotto", opponent="expert")


@pytest.mark.usefixtures("short_lists")
def test_the_expert_hides_its_word_once_the_player_has_chosen():
    def experts_secret(*, prepared):
        seat = dealer(seed=3).draw(DUEL)
        if prepared:
            seat.secret_preparation(never)
        seat.choose("crane")
        assert seat.player.history.get(seat.record.id).secrets == seat.record.secrets
        return seat.record.secrets[0]

    assert len(experts_secret(prepared=False)) == 5
    assert experts_secret(prepared=True) == experts_secret(prepared=False)


def test_the_computers_guesses_say_nothing_of_its_own_code():
    record = dealer().draw(Setup("mastermind", opponent="expert", pegs=3, colors=4)).record

    def guesses_while_hiding(code):
        seat = PeekingSeat.at(someone(), replace(record, id=record.id + code, secrets=(code,)))
        seat.choose("ROY")
        seat.submit(Wait())
        return seat.record.rival.guesses

    assert guesses_while_hiding("RRG") == guesses_while_hiding("GOY")


@pytest.mark.usefixtures("short_lists")
def test_the_rivals_move_doesnt_undo_a_hint():
    seat = dealer(seed=1).draw(DUEL)
    seat.paced = True
    seat.choose("crane")
    seat.guess("slate")
    hints = Hints(seat)
    hints.next_hint()
    seat.submit(Wait())
    assert hints.taken == 1


@pytest.mark.usefixtures("short_lists")
def test_there_is_no_hint_while_the_rival_has_a_last_reply():
    seat = dealer().draw(Setup("jotto", opponent="friend", last_reply=True))
    seat.choose("crane")
    seat.choose("slate")
    seat.guess("slate")
    with pytest.raises(Refusal, match="no more guesses"):
        Hints(seat).next_hint()


@pytest.mark.usefixtures("short_lists")
async def test_a_duels_best_guesses_show_the_chance_of_winning():
    async with playing("jotto", opponent="expert") as player:
        await player.enter("crane")
        await player.press(".", ".")
        assert "you win" in player.text
