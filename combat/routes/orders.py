from django.urls import path

from combat.fights.views import odds
from combat.orders import views as orders

urlpatterns = [
    path("fights/<int:fight_id>/fighters/<int:fighter>/orders/", orders.orders, name="fight_orders"),
    path("fights/<int:fight_id>/odds/", odds.odds, name="fight_odds"),
]
