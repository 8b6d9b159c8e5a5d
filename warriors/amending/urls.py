"""URLs for amending a sheet."""

from django.urls import path

from warriors.amending import views

urlpatterns = [
    path("warriors/<int:warrior_id>/amend/", views.amend, name="amend_warrior"),
]
