"""Creates a campaign with its first referee, its armoury and its stunts, in one transaction."""

from django.db import transaction

from campaigns.accounts.models import User
from campaigns.models import Campaign
from campaigns.settings.services import create_campaign
from combat.stunts.services import seed_book
from warriors.armoury.starting_items import seed_armoury


@transaction.atomic
def found_campaign(*, user: User, name: str, description: str = "", public: bool = True) -> Campaign:
    campaign = create_campaign(user=user, name=name, description=description, public=public)
    seed_armoury(campaign=campaign)
    seed_book(campaign=campaign)
    return campaign
