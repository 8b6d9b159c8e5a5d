"""The URL of a drawn face."""

from django.urls import path

from campaigns.faces import views

urlpatterns = [path("faces/<slug:kind>/<int:number>.svg", views.face, name="face")]
