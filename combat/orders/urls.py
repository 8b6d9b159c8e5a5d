"""URLs for standing orders."""

from django.urls import path

from combat.orders import views

urlpatterns = [
    path("fights/<int:fight_id>/fighters/<int:fighter>/orders/", views.orders, name="fight_orders"),
    path("fights/<int:fight_id>/fighters/<int:fighter>/sensibly/", views.sensibly, name="fight_sensibly"),
]
