from django.urls import path

from combat.chronicle import views as chronicle
from combat.refereeing.views import annulment
from combat.standings import views as standings

urlpatterns = [
    path("campaigns/<int:campaign_id>/standings/", standings.standings, name="standings"),
    path("campaigns/<int:campaign_id>/standings/close/", standings.close, name="close_season"),
    path("campaigns/<int:campaign_id>/standings/<int:number>/", standings.season, name="season"),
    path("campaigns/<int:campaign_id>/chronicle/", chronicle.chronicle, name="chronicle"),
    path("campaigns/<int:campaign_id>/fallen/", chronicle.fallen, name="fallen"),
    path("warriors/<int:warrior_id>/epitaph/", chronicle.epitaph, name="epitaph"),
    path("fights/<int:fight_id>/annul/", annulment.annul, name="annul_fight"),
]
