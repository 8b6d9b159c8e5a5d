"""At start-up, connects the features that the turn pipeline and the sheets call but may not import."""

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        # Django cannot import models until now.
        from campaigns.scenes import hooks as scene_hooks
        from combat.deadlines.clock import update_clock
        from combat.encounters.services.summonses import lapse_when_over, lapse_with_warrior
        from combat.leaving.services import settle_challenges
        from combat.scene_fights.selectors import fight_cards
        from combat.scene_fights.services import report_to_scene
        from combat.services import hooks
        from combat.tournaments.progress import advance_all
        from warriors.sheets.services import hooks as sheet_hooks

        hooks.before_save = [update_clock, lapse_when_over, report_to_scene]
        hooks.after_fight_ends = [lambda campaign: advance_all(campaign=campaign)]
        sheet_hooks.after_player_loses_warrior += [settle_challenges, lapse_with_warrior]
        scene_hooks.cards.append(fight_cards)
