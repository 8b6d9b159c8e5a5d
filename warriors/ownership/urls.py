"""URLs for claims and transfers."""

from django.urls import path

from warriors.ownership import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/warriors/unclaimed/", views.claims, name="claims"),
    path("warriors/<int:warrior_id>/claim-link/", views.claim_link, name="claim_link"),
    path("warriors/<int:warrior_id>/hand-over/", views.hand_over, name="hand_over"),
    path("claim/<slug:token>/", views.claim, name="claim"),
]
