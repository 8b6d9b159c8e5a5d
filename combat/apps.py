"""Connects deadlines and tournaments to the turn pipeline when Django starts."""

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        # Django cannot import models until now.
        from combat.deadlines.clock import update_clock
        from combat.services import hooks
        from combat.tournaments.progress import advance_all

        hooks.before_save = [update_clock]
        hooks.after_fight_ends = [lambda campaign: advance_all(campaign=campaign)]
