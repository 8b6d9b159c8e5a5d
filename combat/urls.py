from django.urls import include, path

urlpatterns = [
    path("", include("combat.routes.fights")),
    path("", include("combat.routes.clocks")),
    path("", include("combat.routes.melees")),
    path("", include("combat.routes.orders")),
    path("", include("combat.routes.records")),
    path("", include("combat.routes.simulations")),
    path("", include("combat.routes.standings")),
    path("", include("combat.routes.tournaments")),
]
