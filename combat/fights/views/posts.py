"""Views for story posts, side posts, edits and previews."""

from collections.abc import Sequence

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.accounts.signed_in import acting_user
from campaigns.prose.rendering import to_html_with_secrets
from campaigns.threads.dice import TypedDice
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on, whole_number
from combat.fights.cards import with_cards
from combat.fights.forms.posts import AsideForm, EditForm, NoteForm, StoryForm
from combat.fights.services.posts import edit_post, post_aside, post_story
from combat.fights.views.page import fight_page
from combat.fights.views.playing import redirect_to_fight, refused_page
from combat.models import Fight
from combat.selectors import thread
from combat.selectors.fights import visible_fight
from combat.services.secrets import words_and_dice_in, words_in


@require_POST
def story(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if part.fight.status == Fight.Status.CANCELLED:
        return refused_page(request, fight_id, _("This challenge was called off, and no die was rolled."))
    form = StoryForm(request.POST, auto_id="story-%s")
    if form.is_valid():
        with refusals_on(form):
            post = post_story(user=user, fight=part.fight, **form.cleaned_data)
            return redirect_to_fight(request, part, post.number) if post.number else redirect(post)
    return fight_page(request, part, story_form=form, story_is_open=True)


@require_POST
def aside(request: HttpRequest, fight_id: int) -> HttpResponse:
    part, user = visible_fight(request.user, fight_id), acting_user(request)
    if part.fight.status == Fight.Status.CANCELLED:
        return refused_page(request, fight_id, _("This challenge was called off, and no die was rolled."))
    form = AsideForm(request.POST, part)
    if form.is_valid():
        with refusals_on(form):
            text, token = form.cleaned_data["text"], form.cleaned_data["token"]
            post = post_aside(user=user, fight=part.fight, text=text, private_to=form.private_to, token=token)
            return redirect(f"{part.fight.get_absolute_url()}#side-{post.pk}")
    return fight_page(request, part, aside_form=form)


@login_required
def edit(request: HttpRequest, fight_id: int, post_id: int) -> HttpResponse:
    part = visible_fight(request.user, fight_id)
    [entry] = with_cards(part, [get_object_or_404(thread.visible_posts(part), pk=post_id)])
    if not entry.editable:
        raise PermissionDenied(_("Only its author can edit a post."))
    form = EditForm(posted(request), initial={"text": entry.post.typed})
    change = Edit(form)
    if change.is_valid():
        with refusals_on(form):
            edit_post(user=acting_user(request), post=entry.post, text=form.cleaned_data["text"])
            return redirect(entry.post)
    context = {"seat": part.seat, "fight": part.fight, "entry": entry, "form": form, "edit": change}
    return page(request, "combat/fights/edit.html", context)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """A form whose words may hold secrets names its `fight`, among whose people they are checked."""
    user, fight_id, html = acting_user(request), whole_number(request.GET, "fight"), ""
    part = visible_fight(user, fight_id) if fight_id else None
    form = EditForm(request.POST) if part and part.seat.role else NoteForm(request.POST)
    dice: Sequence[TypedDice] = ()
    if form.is_valid():
        with refusals_on(form):
            text = form.cleaned_data["text"]
            if part and part.seat.role:
                # Only the forms of story and side posts have a token.
                words = (words_and_dice_in if "token" in request.POST else words_in)(part, text)
                text, dice = words.text_with_secrets or words.text, words.dice
            html = to_html_with_secrets(text)
    return render(
        request,
        "combat/fights/preview.html" + ("#words" if "HX-Request" in request.headers else ""),
        {"form": form, "html": html, "dice": dice},
    )
