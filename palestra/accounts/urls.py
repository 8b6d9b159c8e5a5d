"""URLs for downloading a user's data and deleting the account."""

from django.urls import path

from palestra.accounts import views

urlpatterns = [
    path("accounts/data.json", views.own_data, name="own_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
