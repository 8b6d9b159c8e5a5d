from django.urls import include, path

urlpatterns = [
    path("", include("warriors.routes.sheets")),
    path("", include("warriors.routes.moving")),
    path("", include("warriors.routes.keeping")),
]
