"""The URLs of streams, and of the header's counts."""

from django.urls import path

from palestra.live import views

urlpatterns = [
    path("fights/<int:key>/live", views.stream, {"kind": "fight"}, name="fight_live"),
    path("scenes/<int:key>/live", views.stream, {"kind": "scene"}, name="scene_live"),
    path("live", views.stream, {"kind": "user"}, name="counts_live"),
    path("counts", views.counts, name="counts"),
]
