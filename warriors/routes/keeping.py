from django.urls import path

from warriors.amending.views import amend
from warriors.house import views as house
from warriors.portraits import views as portraits

urlpatterns = [
    path("campaigns/<int:campaign_id>/house/", house.house_warriors, name="house_warriors"),
    path("campaigns/<int:campaign_id>/house/type-in/", house.type_in, name="type_in_house_warrior"),
    path("warriors/<int:warrior_id>/keep/", house.keep, name="keep_warrior"),
    path("warriors/<int:warrior_id>/amend/", amend, name="amend_warrior"),
    path("warriors/<int:warrior_id>/portrait/", portraits.portrait, name="portrait"),
    path("warriors/<int:warrior_id>/portrait/change/", portraits.change, name="change_portrait"),
]
