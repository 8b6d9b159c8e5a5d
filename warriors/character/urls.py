"""The URL for a warrior's character."""

from django.urls import path

from warriors.character import views

urlpatterns = [path("warriors/<int:warrior_id>/character/", views.character, name="character")]
