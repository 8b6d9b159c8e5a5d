"""The root URL configuration."""

from django.urls import include, path

urlpatterns = [
    # First, because nearly every request is a fight page's poll.
    path("", include("combat.urls")),
    path("accounts/", include("campaigns.accounts.urls")),
    path("", include("palestra.accounts.urls")),
    path("", include("palestra.arena.urls")),
    path("", include("palestra.api.urls")),
    path("", include("palestra.desk.urls")),
    path("", include("palestra.directory.urls")),
    path("", include("palestra.exports.urls")),
    path("", include("palestra.founding.urls")),
    path("", include("palestra.home.urls")),
    path("", include("palestra.house_rules.urls")),
    path("", include("palestra.installing.urls")),
    path("", include("palestra.leaving.urls")),
    path("", include("palestra.live.urls")),
    path("", include("palestra.operator.urls")),
    path("", include("palestra.practice.urls")),
    path("", include("palestra.reports.urls")),
    path("", include("palestra.rulebook.urls")),
    path("", include("palestra.search.urls")),
    path("", include("palestra.transfer.urls")),
    path("", include("campaigns.urls")),
    path("", include("warriors.urls")),
]
