"""The URLs of this app's features."""

from django.urls import include, path

urlpatterns = [
    path("", include("campaigns.faces.urls")),
    path("", include("campaigns.jobs.urls")),
    path("", include("campaigns.lore.urls")),
    path("", include("campaigns.pictures.urls")),
    path("", include("campaigns.members.urls")),
    path("", include("campaigns.notes.urls")),
    path("", include("campaigns.scenes.urls")),
    path("", include("campaigns.settings.urls")),
    path("", include("campaigns.talk.urls")),
    path("", include("campaigns.notices.urls")),
]
