from django.urls import include, path

urlpatterns = [
    # First, because nearly every request is a fight page's poll.
    path("", include("combat.urls")),
    path("accounts/", include("campaigns.accounts.urls")),
    path("", include("palestra.routes.playing")),
    path("", include("palestra.routes.reading")),
    path("", include("palestra.routes.managing")),
    path("", include("palestra.routes.records")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("warriors.urls")),
]
