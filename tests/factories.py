import factory

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role

PASSWORD = "sand-and-bronze"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    email = factory.Sequence(lambda n: f"user{n}@example.org")
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")


def member(campaign, role=Role.PLAYER, **fields):
    """A new user, with that role in the campaign."""
    user = UserFactory(**fields)
    Member.objects.create(campaign=campaign, user=user, role=role)
    return user
