"""URLs for house warriors."""

from django.urls import path

from warriors.house import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/house/", views.house_warriors, name="house_warriors"),
    path("campaigns/<int:campaign_id>/house/type-in/", views.type_in, name="type_in_house_warrior"),
    path("warriors/<int:warrior_id>/keep/", views.edit, name="keep_warrior"),
]
