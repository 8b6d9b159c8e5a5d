"""The URL of the list of campaigns."""

from django.urls import path

from palestra.directory import views

urlpatterns = [
    path("campaigns/", views.directory, name="directory"),
]
