import asyncio

import pytest

from palestra.hosting import priority
from tests.combat.duels import Duel
from tests.palestra.hosting.test_gateway import run

WATCHING = b"revision=1&watching=1"


def order_of_three_requests():
    """A player's request takes a while. An onlooker's arrives during it, and then another player's."""

    async def play():
        turns, ended = priority.Priority(), []

        async def request(name, query, seconds=0):
            async with turns.turn_of(query):
                await asyncio.sleep(seconds)
                ended.append(name)

        await asyncio.gather(
            request("slow", b"", 0.05), request("onlooker", WATCHING), request("player", b"")
        )
        return ended

    return run(play())


def test_an_onlooker_waits_for_the_players():
    assert order_of_three_requests() == ["player", "slow", "onlooker"]


def test_an_onlooker_does_not_wait_for_ever(monkeypatch):
    monkeypatch.setattr(priority, "MOST_SECONDS_TO_WAIT", 0)
    assert order_of_three_requests() == ["player", "onlooker", "slow"]


@pytest.mark.django_db
def test_only_an_onlookers_page_says_that_it_can_wait():
    duel = Duel().start()
    mark = priority.CAN_WAIT.replace(b"&", b"&amp;")
    readers = (duel.ana, duel.referee, duel.warrior("Cato").owner, None)
    assert [mark in duel.get(user).content for user in readers] == [False, False, True, True]
