"""The forms for a scene's post, for its title and cast, and for whom it waits for."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Scene, ScenePost
from campaigns.models.scenes import MAX_CHAPTER, MAX_SPEAKER, MAX_TITLE
from campaigns.prose.fields import PostField
from campaigns.scenes.selectors.access import SceneSeat, readers_of
from campaigns.scenes.selectors.voices import Voice, warriors_to_speak_as
from campaigns.threads import hooks

# The choice of reader that makes a post private to nobody but the referees.
REFEREES = "referees"


class PostForm(forms.Form):
    """The choice `voice` is a warrior's id, or another `Voice`. It opens on the one last used in `recent`."""

    voice = forms.ChoiceField(required=False)
    name = forms.CharField(label=_("The character's name"), max_length=MAX_SPEAKER, required=False)
    text = PostField(label=_("Your post"), rows=5, dice=True)
    readers = forms.MultipleChoiceField(required=False)

    def __init__(self, data: Mapping[str, Any] | None, here: SceneSeat, recent: list[ScenePost]) -> None:
        super().__init__(data)
        warriors = [(str(one.id), one.name) for one in warriors_to_speak_as(here)]
        self.voices = [*warriors, (Voice.USER.value, gettext("Yourself, out of character"))]
        if here.seat.referees and not here.scene.is_talk:
            self.voices.insert(0, (Voice.NARRATOR.value, gettext("The narrator")))
            self.voices.insert(1, (Voice.CHARACTER.value, gettext("A character with a name…")))
        others = [(str(one.pk), str(one)) for one in readers_of(here.scene) if one.pk != here.viewer.pk]
        self.people = [(REFEREES, gettext("The referees")), *others]
        self.fields["voice"].choices = self.voices  # type: ignore[attr-defined]
        self.fields["readers"].choices = self.people  # type: ignore[attr-defined]
        self.characters = sorted({post.speaker for post in recent if post.voice == Voice.CHARACTER})
        self.initial["voice"] = self.voices[0][0]
        for post in recent:
            voice = str(post.warrior_id or post.voice)
            if post.author_id == here.viewer.pk and voice != Voice.USER and voice in dict(self.voices):
                self.initial.update(voice=voice, name=post.speaker if voice == Voice.CHARACTER else "")

    def arguments(self) -> dict[str, Any]:
        """For `post_in_scene`."""
        data = self.cleaned_data
        voice = data["voice"] or self.voices[0][0]
        return {
            "text": data["text"],
            "voice": Voice.WARRIOR if voice.isdigit() else voice,
            "warrior_id": int(voice) if voice.isdigit() else None,
            "name": data["name"],
            "private": bool(data["readers"]),
            "readers": [int(one) for one in data["readers"] if one != REFEREES],
        }


class EditPostForm(forms.Form):
    text = PostField(label=_("Your post"), rows=10)


class SceneForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = PostField(label=_("How it begins (optional)"), rows=6, dice=True)
    chapter = forms.CharField(
        label=_("Chapter (optional)"),
        max_length=MAX_CHAPTER,
        required=False,
        widget=forms.TextInput({"list": "chapters"}),
        help_text=_("Scenes with the same chapter are listed together."),
    )
    audience = forms.ChoiceField(
        label=_("Who reads it"),
        choices=[
            ("everyone", _("Everyone who can see the campaign")),
            ("cast", _("Only the cast's players")),
        ],
        initial="everyone",
        widget=forms.RadioSelect,
    )
    cast = forms.TypedMultipleChoiceField(
        label=_("Cast"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    newcomers_read_all = forms.BooleanField(
        label=_("Let the whole cast read it from the start"),
        required=False,
        help_text=_("Otherwise, whoever is added reads only what is posted from then on."),
    )

    def __init__(
        self, data: Mapping[str, Any] | None, campaign: Campaign, scene: Scene | None = None
    ) -> None:
        super().__init__(data)
        cast = list(scene.participants.values_list("warrior_id", flat=True)) if scene else []
        warriors = [one for one in hooks.characters(campaign.pk, None) if one.living or one.id in cast]
        warriors.sort(key=lambda one: one.house)
        self.fields["cast"].choices = [(one.id, one.name) for one in warriors]  # type: ignore[attr-defined]
        self.fields["cast"].help_text = (
            gettext("The warriors who are there. You can add more later.")
            if warriors
            else gettext("There are no warriors yet. You can add them later.")
        )
        if scene:
            del self.fields["text"]
            audience = "everyone" if scene.for_everyone else "cast"
            self.initial = {
                "title": scene.title,
                "chapter": scene.chapter,
                "audience": audience,
                "cast": cast,
            }
        if not scene or scene.for_everyone:
            del self.fields["newcomers_read_all"]

    def arguments(self) -> dict[str, Any]:
        """For `open_scene` and `change_scene`."""
        data = {name: value for name, value in self.cleaned_data.items() if name != "text"}
        return {"for_everyone": data.pop("audience") == "everyone", **data}


class WaitingForm(forms.Form):
    users = forms.TypedMultipleChoiceField(
        label=_("The scene waits for"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("It shows on their Home until they post."),
    )

    def __init__(self, data: Mapping[str, Any] | None, scene: Scene) -> None:
        super().__init__(data, initial={"users": list(scene.waits_for.values_list("pk", flat=True))})
        writers = readers_of(scene, writers_only=True)
        self.fields["users"].choices = [(one.pk, str(one)) for one in writers]  # type: ignore[attr-defined]
