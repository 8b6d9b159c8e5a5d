from django.urls import path

from palestra.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/<int:campaign_id>/", views.campaign, name="campaign"),
]
