"""At start-up, tells threads how to find warriors, roll dice and show cards."""

from django.apps import AppConfig


class WarriorsConfig(AppConfig):
    name = "warriors"

    def ready(self) -> None:
        # Django cannot import models until now.
        from campaigns.scenes import hooks as scene_hooks
        from campaigns.threads import hooks
        from warriors.checks import cards
        from warriors.checks.services import checks, dice
        from warriors.sheets import characters
        from warriors.sheets.services import hooks as sheet_hooks
        from warriors.sheets.typed_dice import clean_dice

        hooks.characters = characters.characters
        hooks.playable = characters.playable
        hooks.warrior_ids_of = characters.warrior_ids_of
        hooks.clean_dice = clean_dice
        scene_hooks.roll_dice = dice.roll_dice
        scene_hooks.cards += [cards.dice_cards, cards.check_cards, cards.effect_cards]
        scene_hooks.after_closing.append(checks.cancel_checks_of)
        sheet_hooks.after_player_loses_warrior.append(checks.settle_checks_of)
