"""The URL for starting a campaign."""

from django.urls import path

from palestra.founding import views

urlpatterns = [
    path("campaigns/new/", views.found, name="found"),
]
