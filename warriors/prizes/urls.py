"""The URLs for awarding a prize and taking one back."""

from django.urls import path

from warriors.prizes import views

urlpatterns = [
    path("warriors/<int:warrior_id>/prizes/", views.award, name="award_prize"),
    path(
        "campaigns/<int:campaign_id>/prizes/<int:prize_id>/withdraw/", views.withdraw, name="withdraw_prize"
    ),
]
