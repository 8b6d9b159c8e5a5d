"""URLs for the chronicle and the hall of the fallen."""

from django.urls import path

from combat.chronicle import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/chronicle/", views.chronicle, name="chronicle"),
    path("campaigns/<int:campaign_id>/fallen/", views.fallen, name="fallen"),
    path("warriors/<int:warrior_id>/epitaph/", views.epitaph, name="epitaph"),
]
