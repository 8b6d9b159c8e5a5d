"""A first name for a device, from what its browser says of itself."""

from django.utils.translation import gettext as _

# In order: most browsers also claim to be the later ones.
BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Samsung": "Samsung", "Firefox": "Firefox", "Chrome": "Chrome"}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def device_name(user_agent: str) -> str:
    system = next((name for name in SYSTEMS if name in user_agent), "")
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "")
    return " · ".join(filter(None, (system, browser))) or _("My device")
