"""URLs for portraits."""

from django.urls import path

from warriors.portraits import views

urlpatterns = [
    path("warriors/<int:warrior_id>/portrait/", views.portrait, name="portrait"),
    path("warriors/<int:warrior_id>/portrait/change/", views.change, name="change_portrait"),
]
