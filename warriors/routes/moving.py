"""The addresses of the armoury, of import and export, and of handing warriors over."""

from django.urls import include, path

from warriors.armoury import views as armoury
from warriors.importing import views as importing
from warriors.models import Armour, Weapon
from warriors.ownership import views as ownership

_WEAPON, _ARMOUR = {"rack": Weapon}, {"rack": Armour}
_WEAPONS, _WARRIORS = {"subject": "weapons"}, {"subject": "warriors"}
_IN_A_CAMPAIGN = [
    path("armoury/", armoury.armoury, name="armoury"),
    path("armoury/weapons/new/", armoury.edit, _WEAPON, name="new_weapon"),
    path("armoury/weapons/<int:item_id>/", armoury.edit, _WEAPON, name="edit_weapon"),
    path("armoury/weapons/<int:item_id>/retire/", armoury.retire, _WEAPON, name="retire_weapon"),
    path("armoury/armours/new/", armoury.edit, _ARMOUR, name="new_armour"),
    path("armoury/armours/<int:item_id>/", armoury.edit, _ARMOUR, name="edit_armour"),
    path("armoury/armours/<int:item_id>/retire/", armoury.retire, _ARMOUR, name="retire_armour"),
    path("armoury/import/", importing.import_table, _WEAPONS, name="import_weapons"),
    path("armoury/export/", importing.export, _WEAPONS, name="export_weapons"),
    path("warriors/import/", importing.import_table, _WARRIORS, name="import_warriors"),
    path("warriors/export/", importing.export, _WARRIORS, name="export_warriors"),
    path("warriors/unclaimed/", ownership.claims, name="claims"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(_IN_A_CAMPAIGN)),
    path("warriors/<int:warrior_id>/claim-link/", ownership.claim_link, name="claim_link"),
    path("warriors/<int:warrior_id>/hand-over/", ownership.hand_over, name="hand_over"),
    path("claim/<slug:token>/", ownership.claim, name="claim"),
]
