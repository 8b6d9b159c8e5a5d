"""The URL of a campaign's talk."""

from django.urls import path

from campaigns.talk import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/talk/", views.talk, name="talk"),
]
