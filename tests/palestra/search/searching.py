"""Searching through the page, as a user does."""

from urllib.parse import urlencode

from tests.campaigns.scenes.tavern import Tavern


class Searchers(Tavern):
    def search(self, user, words, **more):
        return self.read(user, f"/search/?{urlencode({'q': words, **more})}")

    def links(self, user, words, **more):
        return [link["href"] for link in self.search(user, words, **more).select(".results a")]

    def finders(self, words, **more):
        people = {
            "ana": self.ana,
            "ben": self.ben,
            "carla": self.carla,
            "referee": self.referee,
            "nobody": None,
        }
        return [name for name, user in people.items() if self.links(user, words, **more)]


def address(*rows):
    return [row.get_absolute_url() for row in rows]
