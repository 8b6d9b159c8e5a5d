from django.urls import include, path

urlpatterns = [
    path("accounts/", include("campaigns.accounts.urls")),
    path("", include("palestra.routes.playing")),
    path("", include("palestra.routes.reading")),
    path("", include("palestra.routes.managing")),
    path("", include("palestra.routes.records")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("warriors.urls")),
    path("", include("combat.urls")),
]
