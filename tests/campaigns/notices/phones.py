"""What a user does with a phone that gets pushes."""

from campaigns.notices import web_push
from campaigns.notices.models import Device
from campaigns.notices.push_groups import Group
from campaigns.notices.services.devices import add_device, set_up_device, try_device

DEVICES = "/notices/devices/"
TURN = "Your turn: Aulus against Brennus"


def turn_on(service, user, client=None):
    phone = service.subscribe(web_push.public_key())
    if client:
        assert client.post(DEVICES, phone.subscription).status_code == 302
    else:
        add_device(user=user, name="Phone", **phone.subscription)
    phone.device = Device.objects.get(endpoint=phone.endpoint)
    return phone


def choose(phone, groups=Group.values, **hours):
    set_up_device(user=phone.device.user, device=phone.device, name="Phone", groups=groups, **hours)


def send_test(phone):
    try_device(user=phone.device.user, device=phone.device)
