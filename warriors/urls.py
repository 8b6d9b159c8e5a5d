"""Includes the URLs of every feature of the warriors app."""

from django.urls import include, path

urlpatterns = [
    path("", include("warriors.amending.urls")),
    path("", include("warriors.armoury.urls")),
    path("", include("warriors.checks.urls")),
    path("", include("warriors.creation.urls")),
    path("", include("warriors.downtime.urls")),
    path("", include("warriors.house.urls")),
    path("", include("warriors.importing.urls")),
    path("", include("warriors.ownership.urls")),
    path("", include("warriors.portraits.urls")),
    path("", include("warriors.prizes.urls")),
    path("", include("warriors.character.urls")),
    path("", include("warriors.sheets.urls")),
    path("", include("warriors.styles.urls")),
]
