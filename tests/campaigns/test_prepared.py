from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from campaigns.models import Campaign, Member, Role
from campaigns.prepared import current, prepared
from tests.factories import CampaignFactory, UserFactory

pytestmark = pytest.mark.django_db


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_it_gives_what_the_orm_gives_for_each_set_of_arguments():
    def seats(campaign, role):
        found = Member.objects.filter(campaign=campaign, role=role).select_related("campaign", "user")
        return found.annotate(others=Count("campaign__members")).order_by("pk")

    campaigns, ready = CampaignFactory.create_batch(2), prepared(seats)
    for campaign in campaigns:
        for role in (Role.PLAYER, Role.PLAYER, Role.SPECTATOR):
            campaign.members.create(user=UserFactory(), role=role)

    def read(rows):
        return [(columns(row), columns(row.campaign), columns(row.user), row.others) for row in rows]

    for campaign in campaigns:
        for role, count in ((Role.PLAYER, 2), (Role.SPECTATOR, 1), ("' OR 1=1 --", 0)):
            assert len(ready(campaign, role)) == count
            assert read(ready(campaign, role)) == read(seats(campaign, role))


def test_it_is_built_once_and_run_every_time():
    built = []

    @prepared
    def name(pk):
        built.append(pk)
        return Campaign.objects.filter(pk=pk).values_list("name", flat=True)

    campaign = CampaignFactory(name="Íñigo")
    assert name(campaign.pk) == ["Íñigo"]
    Campaign.objects.update(name="李慕白")
    assert (name(campaign.pk), name(None), name(10**30)) == (["李慕白"], [], [])
    assert len(built) == 1


def test_a_percent_sign_is_only_a_character():
    campaign = CampaignFactory(name="100%s")
    named = prepared(lambda name: Campaign.objects.filter(name=name, name__contains="%s"))

    assert (named("100%s"), named("100%")) == ([campaign], [])


def test_a_clock_is_read_at_each_run():
    campaign = CampaignFactory()
    hands = [campaign.created - timedelta(seconds=1)]
    founded = prepared(lambda: Campaign.objects.filter(created__lte=current(lambda: hands[-1])))

    assert founded() == []
    hands.append(campaign.created)
    assert founded() == [campaign]


def test_a_date_that_would_be_frozen_is_refused():
    with pytest.raises(TypeError, match="never change"):
        prepared(lambda: Campaign.objects.filter(created__lte=timezone.now()))()
