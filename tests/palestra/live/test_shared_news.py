"""Signed-out pages share a fight's news, and nobody is given what is not his."""

import asyncio

import httpx
import pytest
from django.db import connections

from campaigns.models import Campaign
from palestra.hosting.gateway import Gateway
from palestra.hosting.server import Handler
from palestra.live.shared_news import SharedNews
from tests.combat.duels import Duel
from tests.palestra.hosting.test_gateway import run

pytestmark = pytest.mark.django_db(transaction=True)


class Crowd:
    """The real site behind `SharedNews`. `drawn` counts the requests that reach Django."""

    def __init__(self):
        self.duel, self.drawn, handler = Duel().start(), 0, Handler()

        def counted(*call):
            self.drawn += 1
            return handler(*call)

        self.site = Gateway(counted, 1)
        self.transport = httpx.ASGITransport(SharedNews(self.site))

    async def ask(self, revision=0, **headers):
        async with httpx.AsyncClient(transport=self.transport, base_url="http://127.0.0.1:1") as client:
            return await client.get(
                f"{self.duel.url}?revision={revision}", headers={"hx-request": "1"} | headers
            )

    def play(self, scene):
        async def whole():
            try:
                await scene()
            finally:
                await self.site.in_thread(connections.close_all)

        run(whole())


def test_a_crowd_shares_one_reply_until_the_fight_changes_or_turns_private():
    crowd = Crowd()
    duel = crowd.duel

    async def scene():
        replies = await asyncio.gather(*(crowd.ask(cookie=f"csrftoken={n:032}") for n in range(5)))
        assert (len({reply.text for reply in replies}), crowd.drawn) == (1, 1)
        assert "Aulus" in replies[0].text

        await crowd.site.in_thread(lambda: duel.decide(duel.ana, text="I lunge"))
        assert "I lunge" in (await crowd.ask()).text

        await crowd.site.in_thread(lambda: Campaign.objects.update(public=False))
        assert [(await crowd.ask()).status_code for _ in range(2)] == [404, 404]

    crowd.play(scene)


def test_each_language_zone_and_member_has_a_reply_of_its_own():
    crowd = Crowd()
    duel = crowd.duel
    duel.post(duel.ana, "aside/", text="A private question", private="on")
    session = f"sessionid={duel.client(duel.ana).cookies['sessionid'].value}"

    async def scene():
        assert "A private question" in (await crowd.ask(cookie=session)).text
        english = (await crowd.ask()).text
        assert ("A private question" in english, "Round 1" in english) == (False, True)
        assert "A private question" in (await crowd.ask(cookie=session)).text
        assert "Asalto 1" in (await crowd.ask(**{"accept-language": "es"})).text
        assert "Asalto 1" in (await crowd.ask(cookie="django_language=es")).text
        assert "+09:00" in (await crowd.ask(cookie="time_zone=Asia/Tokyo")).text

    crowd.play(scene)


def test_a_header_sent_twice_does_not_choose_the_language_of_others():
    crowd = Crowd()

    async def scene():
        twice = [("hx-request", "1"), ("accept-language", "en"), ("accept-language", "es")]
        async with httpx.AsyncClient(transport=crowd.transport, base_url="http://127.0.0.1:1") as client:
            assert "Round 1" in (await client.get(f"{crowd.duel.url}?revision=0", headers=twice)).text
        assert "Asalto 1" in (await crowd.ask(**{"accept-language": "es"})).text

    crowd.play(scene)
