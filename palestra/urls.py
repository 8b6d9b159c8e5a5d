from django.urls import include, path

urlpatterns = [
    path("accounts/", include("campaigns.accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("warriors.urls")),
    path("", include("combat.urls")),
]
