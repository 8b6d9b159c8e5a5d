"""Views for the inbox, the feed and mail preferences.

The feed and unsubscribing need a token, not a sign-in.
"""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts.signed_in import acting_user
from campaigns.notices import selectors
from campaigns.notices.models import Subscription
from campaigns.notices.services import subscriptions
from campaigns.notices.wording import describe_notice, printable, user_locale
from campaigns.web.pages import page, refusals_flashed

PAGE_SIZE = 30
FEED_SIZE = 50


@login_required
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    user = acting_user(request)
    shown = Paginator(selectors.inbox(user), PAGE_SIZE).get_page(request.GET.get("page"))
    items = [describe_notice(notice) for notice in shown]
    subscriptions.mark_read(user=user, notices=[item.notice for item in items])
    return page(request, "campaigns/notices/inbox.html", {"items": items, "shown": shown})


@login_required
@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    subscriptions.mark_all_read(user=acting_user(request))
    return redirect("inbox")


@login_required
@require_POST
def set_mail(request: HttpRequest) -> HttpResponse:
    with refusals_flashed(request):
        subscriptions.set_mail(user=acting_user(request), mail=request.POST.get("mail", ""))
        messages.success(request, _("Your preferences are saved."))
    return redirect("preferences")


@login_required
@require_POST
def reset_feed(request: HttpRequest) -> HttpResponse:
    subscriptions.reset_feed(user=acting_user(request))
    messages.success(request, _("Your feed has a new address. The old one no longer works."))
    return redirect("preferences")


@csrf_exempt
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Turn mail off on a POST, and only ask on a GET.

    By RFC 8058, a mail program posts here with no cookie, and must not be redirected.
    """
    subscription = get_object_or_404(Subscription, unsubscribe_token=token)
    if request.method == "POST":
        subscriptions.set_mail(user=subscription.user, mail=Subscription.Mail.OFF)
    done = request.method == "POST" or subscription.mail == Subscription.Mail.OFF
    return render(request, "campaigns/notices/unsubscribe.html", {"done": done})


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    user = get_object_or_404(Subscription, feed_token=token, user__is_active=True).user
    home = settings.ORIGIN + reverse("inbox")
    with user_locale(user):
        atom = Atom1Feed(
            title=_("Palestra: notices for %(name)s") % {"name": user},
            link=home,
            description="",
            language=get_language(),
            author_name="Palestra",
            feed_guid=f"{home}#user-{user.pk}",
        )
        for item in map(describe_notice, selectors.current_notices(user)[:FEED_SIZE]):
            atom.add_item(
                title=printable(item.title),
                link=item.url,
                description=printable(render_to_string("campaigns/notices/body.html", {"item": item})),
                unique_id=f"{home}#notice-{item.notice.pk}",
                updateddate=item.notice.created,
            )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type, headers={"X-Robots-Tag": "noindex"})
