"""The page for a warrior's character."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.accounts.signed_in import acting_user
from campaigns.web.edits import Edit
from campaigns.web.pages import page, posted, refusals_on
from warriors.character.forms import CharacterForm
from warriors.character.services import editable_traits, set_character
from warriors.sheets.selectors.rosters import visible_warrior


@login_required
def character(request: HttpRequest, warrior_id: int) -> HttpResponse:
    user = acting_user(request)
    warrior, seat = visible_warrior(user, warrior_id)
    form = CharacterForm(posted(request), warrior, editable_traits(user, warrior))
    edit = Edit(form)
    if edit.is_valid():
        with refusals_on(form):
            set_character(user=user, warrior=warrior, **form.cleaned_data)
            messages.success(request, _("Saved: %(name)s.") % {"name": warrior})
            return redirect(warrior)
    return page(
        request,
        "warriors/character/character.html",
        {"seat": seat, "warrior": warrior, "form": form, "edit": edit},
    )
