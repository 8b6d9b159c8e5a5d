"""Keeps the index's triggers out of the way of migrations."""

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate


class SearchConfig(AppConfig):
    name = "palestra.search"

    def ready(self) -> None:
        # Models cannot be imported before now.
        from palestra.search import upgrades

        # Django sends these once for each app that has models, and this one has none.
        sender = apps.get_app_config("combat")
        pre_migrate.connect(upgrades.before_migrating, sender=sender)
        post_migrate.connect(upgrades.after_migrating, sender=sender)
