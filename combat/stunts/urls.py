"""URLs for stunts and places."""

from django.urls import include, path

from combat.models.stunts import Place, Stunt
from combat.stunts import views

_IN_A_CAMPAIGN = [
    path("stunts/", views.book, name="stunts"),
    path("stunts/adopt/", views.adopt, name="adopt_stunts"),
    path("stunts/new/", views.edit, {"model": Stunt}, name="new_stunt"),
    path("stunts/<int:entry_id>/", views.edit, {"model": Stunt}, name="edit_stunt"),
    path("stunts/<int:entry_id>/retire/", views.retire, {"model": Stunt}, name="retire_stunt"),
    path("stunts/places/new/", views.edit, {"model": Place}, name="new_place"),
    path("stunts/places/<int:entry_id>/", views.edit, {"model": Place}, name="edit_place"),
    path("stunts/places/<int:entry_id>/picture/", views.place_picture, name="place_picture"),
    path("stunts/places/<int:entry_id>/retire/", views.retire, {"model": Place}, name="retire_place"),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(_IN_A_CAMPAIGN))]
