from django.urls import path

from palestra.views import desk, home, practice

urlpatterns = [
    path("", home.home, name="home"),
    path("desk/", desk.desk, name="desk"),
    path("practice/", practice.practice, name="practice"),
    path("campaigns/<int:campaign_id>/", home.campaign, name="campaign"),
]
