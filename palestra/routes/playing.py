from django.urls import path

from palestra.desk import views as desk
from palestra.home import views as home
from palestra.practice import views as practice

urlpatterns = [
    path("", home.home, name="home"),
    path("desk/", desk.desk, name="desk"),
    path("practice/", practice.practice, name="practice"),
    path("campaigns/<int:campaign_id>/", home.campaign, name="campaign"),
]
