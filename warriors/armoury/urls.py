"""URLs for the armoury."""

from django.urls import path

from warriors.armoury import views
from warriors.models import Armour, Weapon

urlpatterns = [
    path("campaigns/<int:campaign_id>/armoury/", views.armoury, name="armoury"),
    path(
        "campaigns/<int:campaign_id>/armoury/weapons/new/",
        views.edit,
        {"item_model": Weapon},
        name="new_weapon",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/weapons/<int:item_id>/",
        views.edit,
        {"item_model": Weapon},
        name="edit_weapon",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/weapons/<int:item_id>/retire/",
        views.retire,
        {"item_model": Weapon},
        name="retire_weapon",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/armours/new/",
        views.edit,
        {"item_model": Armour},
        name="new_armour",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/armours/<int:item_id>/",
        views.edit,
        {"item_model": Armour},
        name="edit_armour",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/armours/<int:item_id>/retire/",
        views.retire,
        {"item_model": Armour},
        name="retire_armour",
    ),
]
