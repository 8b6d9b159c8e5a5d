"""URLs of the installed app. Browsers remember the first two, so they never move."""

from django.urls import path

from palestra.installing import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # At the root, since a service worker serves only the addresses beneath its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.offline, name="offline"),
]
