"""Records the pictures of a post whenever one is saved, whichever service saves it."""

from django.apps import AppConfig, apps
from django.db.models.signals import post_save


class PicturesConfig(AppConfig):
    name = "campaigns.pictures"

    def ready(self) -> None:
        from campaigns.pictures.services import record_uses_in_post

        for model in ("campaigns.ScenePost", "campaigns.Remark", "combat.Post"):
            post_save.connect(record_uses_in_post, apps.get_model(model))
