"""A campaign with a referee, three players and a scene, for the tests of scenes and of what uses them."""

from bs4 import BeautifulSoup
from django.test import Client

from campaigns.models import Role
from campaigns.scenes.services.posts import post_in_scene
from campaigns.scenes.services.scenes import open_scene
from tests.combat.duels import Duel
from tests.factories import member


class Tavern(Duel):
    """Ana plays `red` (Aulus), Ben `blue` (Brennus), and Carla `green` (Cassia)."""

    def __init__(self, **campaign):
        super().__init__(**campaign)
        self.green = self.warrior("Cassia", owner=member(self.campaign, username="carla"))
        self.carla, self.spectator = self.green.owner, member(self.campaign, Role.SPECTATOR)
        self.scene = self.open("The Broken Oar")

    def open(self, title, *cast):
        """With a cast, it is for them alone."""
        ids = [warrior.pk for warrior in cast]
        return open_scene(
            user=self.referee, campaign=self.campaign, title=title, for_everyone=not cast, cast=ids
        )

    def say(self, user, text, scene=None, **more):
        return post_in_scene(user=user, scene=scene or self.scene, text=text, **more)

    def browser(self, user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    def read(self, user, path=None):
        reply = self.browser(user).get(path or self.scene.get_absolute_url())
        assert reply.status_code == 200
        return BeautifulSoup(reply.text, "html.parser")

    def prose(self, user, path=None):
        return [" ".join(one.text.split()) for one in self.read(user, path).select("#posts .prose")]

    def send(self, user, path=None, **fields):
        return self.browser(user).post(path or self.scene.get_absolute_url(), fields)
