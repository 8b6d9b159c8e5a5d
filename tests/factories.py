import factory

from campaigns.accounts.models import User
from campaigns.models import Campaign, Member, Role, default_house_rules
from warriors.armoury.starting_items import seed_armoury
from warriors.models import Warrior
from warriors.rules.body import CHARACTERISTICS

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
        skip_postgeneration_save = True

    name = factory.Sequence(lambda n: f"Campaign {n}")

    @factory.post_generation
    def armoury(campaign, create, extracted):
        if create:
            seed_armoury(campaign=campaign)


class WarriorFactory(factory.django.DjangoModelFactory):
    """Active and unarmed, with every characteristic 12, Attack 60 and Defence 50."""

    class Meta:
        model = Warrior

    campaign = factory.SubFactory(CampaignFactory)
    owner = factory.LazyAttribute(lambda warrior: member(warrior.campaign))
    name = factory.Sequence(lambda n: f"Warrior {n}")
    origin = Warrior.Origin.READY_MADE
    status = Warrior.Status.ACTIVE
    characteristics = factory.LazyFunction(lambda: dict.fromkeys(CHARACTERISTICS, 12))
    attack_training = 36
    defence_training = 26


def martial_campaign(**rules):
    return CampaignFactory(house_rules=default_house_rules() | {"martial_arts": True} | rules)


def member(campaign, role=Role.PLAYER, **fields):
    """A new user, with that role in the campaign."""
    user = UserFactory(**fields)
    Member.objects.create(campaign=campaign, user=user, role=role)
    return user
