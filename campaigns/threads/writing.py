"""Checks a post's prose and works out who may read each part of it. Nothing here is saved."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.accounts.models import User
from campaigns.models import Campaign, ThreadPost
from campaigns.prose.fields import check_length
from campaigns.prose.secrets import SECRET_TAG, SecretPart, find_secrets, keeping_secrets, plain_name
from campaigns.threads import hooks
from campaigns.threads.dice import TypedDice

# Every secret is for the referees too, so these add nobody.
_THE_REFEREES = ("referee", "referees", "gm", "arbitro", "arbitros", "arbitra", "master")
NAMES_LISTED = 20
WARRIORS_LISTED = 3


@dataclass(frozen=True)
class CheckedProse:
    """What a post says and to whom. `readers` are those of a private post."""

    text: str
    text_with_secrets: str
    secret_readers: list[list[int]]
    private: bool
    readers: frozenset[int]
    # Those to roll, if it is a new post.
    dice: Sequence[TypedDice] = ()

    @property
    def confidants(self) -> set[int]:
        """Everyone who is named for the whole post or a part of it."""
        return set(self.readers).union(*self.secret_readers)

    def write_on(self, post: ThreadPost) -> None:
        """The caller saves the post, and then sets its `readers`."""
        post.text, post.text_with_secrets = self.text, self.text_with_secrets
        post.secret_readers, post.private = self.secret_readers, self.private


def read_words(
    campaign: Campaign,
    typed: str,
    *,
    private: bool = False,
    readers: Collection[int] = (),
    can_see: Callable[[User], bool] = lambda _user: True,
    has_cards: bool = False,
    editing: ThreadPost | None = None,
) -> CheckedProse:
    """Refuse, on the field `text`, a secret that cannot be honoured. `can_see` is asked about the thread.

    A post of nothing but secret parts is private, so that no empty post gives it away. One that
    `has_cards` is not empty, and its secret parts do not change who sees them.
    """
    try:
        check_length(typed)
        parts = find_secrets(typed)
        if not (parts or readers):
            return CheckedProse(typed, "", [], private, frozenset())
        if campaign.arena:
            raise ValidationError(
                _("The arena keeps no secrets. Take out the [private] tags."), code="secret"
            )
        people = _People(campaign, can_see)
        named = [sorted({pk for name in part.names for pk in people.called(name)}) for part in parts]
        if editing:
            _require_same_people(editing, parts, people)
        for pk in readers:
            people.check(pk)
        text = keeping_secrets(typed)
        if SECRET_TAG.search(text):
            raise ValidationError(_("A [private=…] tag lacks its closing bracket."), code="secret")
        if parts and not (text or has_cards):
            return CheckedProse("", typed, named, True, frozenset(readers).union(*named))
        if (private or readers) and not set().union(*named) <= set(readers):
            raise ValidationError(_("A secret part names someone who cannot read the post itself."))
    except ValidationError as refusal:
        raise ValidationError({"text": refusal}) from None
    return CheckedProse(text, typed if parts else "", named, private or bool(readers), frozenset(readers))


def _require_same_people(post: ThreadPost, parts: list[SecretPart], people: "_People") -> None:
    """A name may have passed to someone else since the post was written, as when a warrior changes hands."""
    # By name, those who read every part that has it. Whoever the name meant is among them.
    told: dict[str, set[int]] = {}
    for part, readers in zip(find_secrets(post.text_with_secrets), post.secret_readers, strict=False):
        for name in map(plain_name, part.names):
            told[name] = told.get(name, set(readers)).intersection(readers)
    for name in (name for part in parts for name in part.names if plain_name(name) in told):
        if not name.startswith("@") and (newcomers := people.called(name) - told[plain_name(name)]):
            message = _(
                "“%(name)s” now means %(user)s, who has not been told this secret."
                " Write @%(user)s to tell it, or take the name out."
            )
            message %= {"name": name, "user": people.username_of(*newcomers)}
            if names := people.at_names(told[plain_name(name)]):
                message += " " + _("To keep its readers as they are, write %(names)s.") % {"names": names}
            raise ValidationError(message, code="secret")


def confidants(campaign: Campaign, among: Collection[User]) -> list[dict[str, str]]:
    """For each of these members, a `name` that means only him in a tag, and a `label` with his warriors."""
    people = _People(campaign, lambda _user: True)
    return [{"name": people.name_of(user), "label": people.label_of(user)} for user in among]


class _People:
    """A campaign's members, each known by his user name and by his warriors' names."""

    def __init__(self, campaign: Campaign, can_see: Callable[[User], bool]) -> None:
        self._can_see = can_see
        self._members = User.objects.filter(memberships__campaign=campaign).order_by("username").in_bulk()
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for user in self._members.values():
            for name in (user.username, user.bare_name):
                self._by_name[plain_name(name)].add(user.pk)
        self._warriors = hooks.characters(campaign.pk, None)
        for warrior in self._warriors:
            if warrior.player_id in self._members:
                self._by_name[plain_name(warrior.name)].add(warrior.player_id or 0)

    def username_of(self, user_id: int) -> str:
        return self._members[user_id].username

    def at_names(self, user_ids: set[int]) -> str:
        """Those who are still members, as a tag would list them."""
        return ", ".join(f"@{user.username}" for pk, user in self._members.items() if pk in user_ids)

    def name_of(self, user: User) -> str:
        is_clear = self._by_name[plain_name(user.username)] == {user.pk} and user.username[0] != "@"
        return user.username if is_clear else f"@{user.username}"

    def label_of(self, user: User) -> str:
        names = [one.name for one in self._warriors if one.player_id == user.pk and one.living]
        return f"{user.username} ({', '.join(names[:WARRIORS_LISTED])})" if names else user.username

    def called(self, name: str) -> set[int]:
        """One user, or nobody if the name stands for the referees. `@name` can only be a user's."""
        if name.startswith("@"):
            found = {
                pk for pk, user in self._members.items() if user.username.casefold() == name[1:].casefold()
            }
        else:
            found = self._by_name.get(plain_name(name), set())
        if not found and plain_name(name) in _THE_REFEREES:
            return found
        if not found:
            known = ", ".join(user.username for user in list(self._members.values())[:NAMES_LISTED])
            message = _("Nobody here is called “%(name)s”. Use a warrior's name, or one of: %(known)s.")
            raise ValidationError(message % {"name": name[:60], "known": known}, code="secret")
        if len(found) > 1:
            message = _("“%(name)s” could be more than one person. Write one of: %(either)s.")
            raise ValidationError(message % {"name": name, "either": self.at_names(found)}, code="secret")
        self.check(*found)
        return found

    def check(self, user_id: int) -> None:
        if user_id not in self._members:
            raise ValidationError(_("One of the readers is not a member of this campaign."), code="secret")
        if not self._can_see(user := self._members[user_id]):
            message = _("%(name)s cannot see this thread, and so could not read the secret.")
            raise ValidationError(message % {"name": user.username}, code="secret")
