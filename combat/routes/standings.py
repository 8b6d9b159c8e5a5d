from django.urls import path

from combat.views import annulment, history, standings

urlpatterns = [
    path("campaigns/<int:campaign_id>/standings/", standings.standings, name="standings"),
    path("campaigns/<int:campaign_id>/standings/close/", standings.close, name="close_season"),
    path("campaigns/<int:campaign_id>/standings/<int:number>/", standings.season, name="season"),
    path("campaigns/<int:campaign_id>/chronicle/", history.chronicle, name="chronicle"),
    path("campaigns/<int:campaign_id>/fallen/", history.fallen, name="fallen"),
    path("warriors/<int:warrior_id>/epitaph/", history.epitaph, name="epitaph"),
    path("fights/<int:fight_id>/annul/", annulment.annul, name="annul_fight"),
]
