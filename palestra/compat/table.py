"""Where each released module and name is now."""

# An old module, and the one that has its names. None if `NAMES` lists them all, or it only held modules.
MODULES: dict[str, str | None] = {
    "campaigns.accounts.zones": "campaigns.accounts.time_zones",
    "campaigns.controls": "campaigns.web.form_rendering",
    "campaigns.forms": "campaigns.members.forms",
    "campaigns.house_rules": "campaigns.rules.house_rules",
    "campaigns.notices.letters": "campaigns.notices.emails",
    "campaigns.notices.services.mailing": "campaigns.notices.services.mail_delivery",
    "campaigns.notices.services.posting": "campaigns.notices.services.webhook_delivery",
    "campaigns.notices.services.subscribing": "campaigns.notices.services.subscriptions",
    "campaigns.notices.services.telling": "campaigns.notices.services.notify",
    "campaigns.pages": "campaigns.web.pages",
    "campaigns.selectors": "campaigns.members.selectors",
    "campaigns.services": None,
    "campaigns.services.joining": "campaigns.members.services.joining",
    "campaigns.services.locks": "campaigns.access.locks",
    "campaigns.services.members": "campaigns.members.services.roles",
    "campaigns.services.settings": "campaigns.settings.services",
    "campaigns.services.talk": "campaigns.talk.services",
    "campaigns.views": None,
    "campaigns.views.joining": "campaigns.members.views.joining",
    "campaigns.views.members": "campaigns.members.views.members",
    "campaigns.views.settings": "campaigns.settings.views",
    "campaigns.views.talk": "campaigns.talk.views",
}

# By old module, the names that were renamed or went somewhere else.
NAMES: dict[str, dict[str, str]] = {
    "campaigns.access": {
        "Seat": "campaigns.access.seats.Seat",
        "Viewer": "campaigns.access.seats.Viewer",
        "managed_seat": "campaigns.access.seats.managed_seat",
        "referee_seat": "campaigns.access.seats.referee_seat",
        "require_player": "campaigns.access.seats.require_player",
        "require_referee": "campaigns.access.seats.require_referee",
        "require_running": "campaigns.access.seats.require_running",
        "seat_of": "campaigns.access.seats.seat_of",
        "visible_seat": "campaigns.access.seats.visible_seat",
    },
    "campaigns.forms": {
        "CampaignForm": "campaigns.settings.forms.CampaignForm",
        "MAX_LIMIT": "campaigns.settings.forms.MAX_LIMIT",
        "RemarkForm": "campaigns.talk.forms.RemarkForm",
        "SettingsForm": "campaigns.settings.forms.SettingsForm",
    },
    "campaigns.pages": {"acting_user": "campaigns.accounts.signed_in.acting_user"},
    "campaigns.prose": {
        "MAX_PROSE": "campaigns.prose.fields.MAX_PROSE",
        "ProseField": "campaigns.prose.fields.ProseField",
        "check_length": "campaigns.prose.fields.check_length",
        "to_html": "campaigns.prose.rendering.to_html",
    },
    "campaigns.selectors": {
        "latest_talk": "campaigns.talk.selectors.latest_talk",
        "talk": "campaigns.talk.selectors.talk",
    },
    "campaigns.services.locks": {
        "hold": "campaigns.access.locks.lock_campaign",
        "hold_by_id": "campaigns.access.locks.lock_campaign_by_id",
        "hold_user": "campaigns.access.locks.lock_user",
        "lock": "campaigns.access.locks.lock_for_management",
    },
}

# Renamed keyword arguments, of any function that is reached by an old path.
ARGUMENTS: dict[str, str] = {}

# By class, the released attributes that it no longer has: a new attribute's name, or a stand-in's path.
ATTRIBUTES: dict[str, dict[str, str]] = {}
