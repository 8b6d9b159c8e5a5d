from django.urls import URLPattern, URLResolver, include, path

from combat.challenges.views import duels
from combat.fights.views import lists, page, playing, posts
from combat.refereeing.views import interventions, review, standing_in

for_fighter = [
    path("phrase/", duels.phrase, name="fight_phrase"),
    path("preferences/", playing.preferences, name="fight_preferences"),
    path("style/", playing.style, name="fight_style"),
    path("draw/", playing.draw, name="fight_draw"),
]
in_fight: list[URLPattern | URLResolver] = [
    path("", page.fight, name="fight"),
    path("accept/", duels.accept, name="accept_fight"),
    path("approve/", duels.settle, {"approved": True}, "approve_fight"),
    path("call-off/", duels.settle, {"approved": False}, "call_off_fight"),
    path("decide/", standing_in.decide, name="decide"),
    path("intervene/", interventions.intervene, name="intervene"),
    path("resume/", interventions.resume, name="resume_fight"),
    path("act-for/", standing_in.act_for, name="act_for"),
    path("rulings/<int:event>/", standing_in.amend, name="amend_ruling"),
    path("posts/<int:post_id>/", review.review, name="review_post"),
    path("story/", posts.story, name="story"),
    path("aside/", posts.aside, name="aside"),
    path("posts/<int:post_id>/edit/", posts.edit, name="edit_post"),
    path("fighters/<int:fighter>/", include(for_fighter)),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/fights/", lists.fights, name="fights"),
    path("campaigns/<int:campaign_id>/challenge/", duels.challenge, name="challenge"),
    path("fights/<int:fight_id>/", include(in_fight)),
    path("preview/", posts.preview, name="preview"),
]
