"""At start-up, connects the arena to the closing of a fight and to a player's admission to a campaign."""

from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "palestra.arena"

    def ready(self) -> None:
        # Django cannot import models until now.
        from campaigns.members import hooks as member_hooks
        from combat.services import hooks as fight_hooks
        from palestra.arena.services.applications import copy_on_admission
        from palestra.arena.services.bouts import record_bout

        fight_hooks.after_result.append(record_bout)
        member_hooks.after_admission.append(copy_on_admission)
