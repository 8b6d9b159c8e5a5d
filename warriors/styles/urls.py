"""URLs for martial styles."""

from django.urls import path

from warriors.styles import views

urlpatterns = [
    path("warriors/<int:warrior_id>/own-style/", views.propose, name="propose_style"),
    path("campaigns/<int:campaign_id>/styles/", views.styles, name="styles"),
    path("campaigns/<int:campaign_id>/styles/new/", views.edit, name="new_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/", views.edit, name="edit_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/retire/", views.withdraw, name="withdraw_style"),
    path("campaigns/<int:campaign_id>/styles/<int:style_id>/review/", views.review, name="review_style"),
]
