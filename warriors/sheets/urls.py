"""URLs for the roster and sheets."""

from django.urls import path

from warriors.sheets import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/", views.roster, name="roster"),
    path("warriors/<int:warrior_id>/", views.sheet, name="warrior"),
]
