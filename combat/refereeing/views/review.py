"""One post's page, where it is undone, disputed or upheld."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.pages import page, refusals_on
from combat import narration
from combat.fights.cards import with_cards
from combat.fights.views.playing import redirect_to_fight
from combat.models import Post
from combat.refereeing.forms import PostReasonForm, UndoForm
from combat.refereeing.selectors import FightHistory
from combat.refereeing.services import disputes
from combat.refereeing.services import undo as undo_services
from combat.selectors import thread
from combat.selectors.fights import Part, visible_fight

ACTS = ("undo", "dispute", "dismiss")


@login_required
def review(request: HttpRequest, fight_id: int, post_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    post = get_object_or_404(thread.visible_posts(part).exclude(number=None), pk=post_id)
    if not (part.interested or part.referees):
        raise PermissionDenied(_("Only this fight's players and its referee can do that."))
    sent = next((act for act in ACTS if request.POST.get("act") == act), None)
    undo, dispute, dismiss = (
        form(request.POST if sent == act else None, auto_id=f"{act}-%s")
        for act, form in zip(ACTS, (UndoForm, PostReasonForm, PostReasonForm), strict=True)
    )
    if undo.is_valid():
        with refusals_on(undo):
            to, reason, seen = (undo.cleaned_data[name] for name in ("to", "text", "seen"))
            made = undo_services.undo(user=user, fight=part.fight, to=to, reason=reason, seen=seen)
            return redirect_to_fight(request, part, made.number)
    for form, service in ((dispute, disputes.dispute), (dismiss, disputes.dismiss_dispute)):
        if form.is_valid():
            with refusals_on(form):
                made = service(user=user, post=post, reason=form.cleaned_data["text"])
                return redirect_to_fight(request, part, made.number)
    if sent:
        part = visible_fight(user, fight_id)
    context = {
        "part": part,
        "seat": part.seat,
        "fight": part.fight,
        "entry": with_cards(part, [post])[0],
        "is_disputed": part.fight.dispute and part.fight.dispute.about == post.number,
        "obstacle": part.obstacle_to_dispute(post),
        "undo": undo,
        "dispute": dispute,
        "dismiss": dismiss,
    }
    return page(
        request,
        "combat/refereeing/review.html",
        context | (_undo_context(part, post) if part.may_correct else {}),
    )


def _undo_context(part: Part, post: Post) -> dict[str, object]:
    history = FightHistory(part.fight)
    rewinds = list(filter(None, (history.back_before(post), history.back_to(post.number or 0))))
    dispute = part.fight.dispute
    return {
        "rewinds": rewinds,
        "settling": [rewind for rewind in rewinds if dispute and rewind.settles(dispute.about)],
        "rulings": [(one, narration.question(part.cast, one.state)) for one in history.rulings_in(post)],
    }
