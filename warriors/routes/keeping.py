from django.urls import path

from warriors.views import keeping, portraits

urlpatterns = [
    path("campaigns/<int:campaign_id>/house/", keeping.house_warriors, name="house_warriors"),
    path("campaigns/<int:campaign_id>/house/type-in/", keeping.type_in, name="type_in_house_warrior"),
    path("warriors/<int:warrior_id>/keep/", keeping.keep, name="keep_warrior"),
    path("warriors/<int:warrior_id>/amend/", keeping.amend, name="amend_warrior"),
    path("warriors/<int:warrior_id>/portrait/", portraits.portrait, name="portrait"),
    path("warriors/<int:warrior_id>/portrait/change/", portraits.change, name="change_portrait"),
]
