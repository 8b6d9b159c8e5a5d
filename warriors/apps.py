"""At start-up, tells threads how to find warriors."""

from django.apps import AppConfig


class WarriorsConfig(AppConfig):
    name = "warriors"

    def ready(self) -> None:
        # Django cannot import models until now.
        from campaigns.threads import hooks
        from warriors.sheets import characters

        hooks.characters = characters.characters
        hooks.playable = characters.playable
        hooks.warrior_ids_of = characters.warrior_ids_of
