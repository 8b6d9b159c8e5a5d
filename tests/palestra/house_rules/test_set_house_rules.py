import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.urls import reverse

from campaigns.rules.house_rules import DamageModifiers, HouseRules
from palestra.house_rules.labels import HOUSE_RULES, value_label
from palestra.house_rules.services import change_house_rules
from warriors.rules.sheet import damage_modifier


@pytest.fixture
def send(client, campaign, referee):
    """Post the page as it stands, with some changes. A switch set to None is off."""
    client.force_login(referee)
    url = reverse("house_rules", args=[campaign.pk])

    def post(**changes):
        form = client.get(url).context["form"]
        values = {field.name: field.value() for field in form} | changes
        response = client.post(url, {name: value for name, value in values.items() if value is not None})
        campaign.refresh_from_db()
        return response

    return post


def test_every_rule_is_explained(client, campaign, referee):
    client.force_login(referee)
    text = BeautifulSoup(client.get(reverse("house_rules", args=[campaign.pk])).text, "html.parser").text
    for key in HouseRules.__struct_fields__:
        assert str(HOUSE_RULES[key][1]) in text
        assert value_label(key, getattr(HouseRules(), key))


def test_saving_untouched_changes_nothing(send, campaign):
    before = set(campaign.automatic_rulings)
    assert send().status_code == 302
    assert (campaign.rules, set(campaign.automatic_rulings)) == (HouseRules(), before)


def test_choices_are_stored(send, campaign):
    send(lethal=None, heaviest_armour="light", dice_str=" 2D6 + 6", automatic_rulings=["maiming"])
    rules = campaign.rules
    assert (rules.lethal, rules.heaviest_armour, rules.creation_dice["str"]) == (False, "light", "2d6+6")
    assert campaign.automatic_rulings == ["maiming"]


def test_rows_are_dropped_and_added(send, campaign):
    send(up_to_0=None, modifier_0=None, up_to_5=60, modifier_5="3d6", step=10)
    modifiers = [str(damage_modifier({"str": total, "siz": 0}, campaign.rules)) for total in (10, 60, 71)]
    assert modifiers == ["0", "3d6", "5d6"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("dice_str", "999999d6"),
        ("dice_con", "1d6-1"),
        ("dice_siz", "1d100"),
        ("dice_attack", "-1d6"),
        ("dice_dex", ""),
        ("same_weapon_parry_penalty", 51),
        ("fatigue", "never"),
        ("up_to_1", 12),
        ("modifier_1", ""),
        ("modifier_1", "lots"),
        ("step", 0),
        ("further", "20d6"),
        ("automatic_rulings", ["everything"]),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(send, campaign, field, value):
    assert list(send(**{field: value}).context["form"].errors) == [field]
    assert campaign.rules == HouseRules()


def test_the_table_cannot_be_empty(send):
    emptied = {f"{column}_{row}": "" for column in ("up_to", "modifier") for row in range(5)}
    assert "at least one row" in send(**emptied).text


@pytest.mark.parametrize(
    "rules",
    [
        HouseRules(same_weapon_parry_penalty=-1),
        HouseRules(creation_dice={}),
        HouseRules(damage_modifiers=DamageModifiers(rows=((60, "0"), (50, "0")))),
    ],
)
def test_the_service_stores_nothing_unplayable(campaign, referee, rules):
    with pytest.raises(ValidationError):
        change_house_rules(user=referee, campaign=campaign, rules=rules, automatic_rulings=[])
