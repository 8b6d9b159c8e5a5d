"""The URL of the practice page."""

from django.urls import path

from palestra.practice import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
]
