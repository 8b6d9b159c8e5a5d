"""Forms for story posts, side posts and edits."""

import secrets
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.models import User
from campaigns.prose.fields import PostField, ProseField
from combat.models.fights import MAX_TOKEN
from combat.selectors.fights import Part


class TokenInput(forms.HiddenInput):
    """A hidden input rendered without a template, since it differs on every page and cannot be cached."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html('<input type="hidden" name="{}" value="{}">', name, value or "")


class StoryForm(forms.Form):
    text = PostField(label=_("Tell it"), required=True, dice=True)
    token = forms.CharField(
        max_length=MAX_TOKEN, required=False, widget=TokenInput, initial=lambda: secrets.token_hex(16)
    )


class AsideForm(StoryForm):
    """A post in the side thread, public or private."""

    text = PostField(label=_("A question, or a word out of character"), required=True, rows=2, dice=True)

    def __init__(self, data: Mapping[str, Any] | None, part: Part, to: int | None = None) -> None:
        """`to` is the player whom a referee's form opens on."""
        super().__init__(data, initial={"to": to}, auto_id="aside-%s")
        self.part = part
        if part.seat.campaign.arena:
            self.fields["text"].label = _("A word out of character")
            return
        if not part.referees:
            self.fields["private"] = forms.BooleanField(
                label=_("Only the referees may read it"), required=False
            )
            return
        people = {one.player_id: str(one.player) for one in part.with_players if one.player_id}
        people |= dict(
            part.fight.posts.filter(private=True).values_list("private_to", "private_to__username")
        )
        privately = [(pk, _("Privately, to %(name)s") % {"name": name}) for pk, name in people.items() if pk]
        self.fields["to"] = forms.TypedChoiceField(
            label=_("Who reads it"), choices=[("", _("Everyone")), *privately], coerce=int, required=False
        )

    @property
    def private_to(self) -> User | None:
        # Read from the data, so that a post sent as private stays so even if its author's role has changed.
        reader = self.cleaned_data.get("to") or (
            (self.data.get("private") or self.data.get("to")) and self.part.viewer.pk
        )
        return User.objects.get(pk=reader) if reader else None


class EditForm(forms.Form):
    text = PostField(
        label=_("Your words"), rows=8, help_text=_("Only the words change: the dice stay as they fell.")
    )


class NoteForm(forms.Form):
    """Optional words that go with an action."""

    text = ProseField(label=_("Your words (optional)"), rows=2)
