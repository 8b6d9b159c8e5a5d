from django.urls import path

from warriors.armoury import views
from warriors.models import Armour, Weapon

urlpatterns = [
    path("campaigns/<int:campaign_id>/armoury/", views.armoury, name="armoury"),
    path("campaigns/<int:campaign_id>/armoury/weapons/new/", views.edit, {"rack": Weapon}, name="new_weapon"),
    path(
        "campaigns/<int:campaign_id>/armoury/weapons/<int:item_id>/",
        views.edit,
        {"rack": Weapon},
        name="edit_weapon",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/weapons/<int:item_id>/retire/",
        views.retire,
        {"rack": Weapon},
        name="retire_weapon",
    ),
    path("campaigns/<int:campaign_id>/armoury/armours/new/", views.edit, {"rack": Armour}, name="new_armour"),
    path(
        "campaigns/<int:campaign_id>/armoury/armours/<int:item_id>/",
        views.edit,
        {"rack": Armour},
        name="edit_armour",
    ),
    path(
        "campaigns/<int:campaign_id>/armoury/armours/<int:item_id>/retire/",
        views.retire,
        {"rack": Armour},
        name="retire_armour",
    ),
]
