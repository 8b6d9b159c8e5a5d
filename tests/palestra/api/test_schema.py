"""schemathesis sends what the OpenAPI document allows, and what it does not, to a campaign in full play."""

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from django.test import override_settings
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from combat.selectors.states import state_of
from palestra.api.v1.root import api
from tests.combat.duels import script_dice
from tests.every_address.world import WEBHOOK_HOST, World
from tests.palestra.api.calling import token_for

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

EXAMPLES = 20
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
CALLS = [(path, method) for path, methods in api.get_openapi_schema()["paths"].items() for method in methods]


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with (
        django_db_blocker.unblock(),
        pytest.MonkeyPatch.context() as patch,
        override_settings(WEBHOOK_HOSTS=[WEBHOOK_HOST]),
        transaction.atomic(),
    ):
        # As Django's test client does, so that a request does not end the test's transaction.
        for signal in (signals.request_started, signals.request_finished):
            signal.disconnect(close_old_connections)
        world = World(script_dice(patch), public=True)
        world.secrets = [token_for(user) for user in (world.owner, world.referee)]
        world.schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
        yield world
        transaction.set_rollback(True)
        for signal in (signals.request_started, signals.request_finished):
            signal.connect(close_old_connections)


def real_ids(world, path):
    """Random ids would find nothing, and so test only the 404."""
    fights = {
        "answers": [world.live, world.over],
        "accept": [world.challenged],
        "approve": [world.agreed, world.to_house],
        "summons": [world.live],
    }.get(path.rpartition("/")[2], [world.live, world.challenged, world.closed, world.melee, world.disputed])
    return {
        "campaign_id": [world.campaign],
        "fight_id": fights,
        "warrior_id": [world.red, world.dead, world.beast, world.submitted, world.unclaimed],
        "scene_id": [world.scene],
        "check_id": [world.attempt],
    }


def real_fields(world, path):
    world.live.refresh_from_db()
    asked = state_of(world.live).decision
    return {
        "answers": {"decision": asked.id, "option": asked.default.key},
        "challenges": {"warrior": world.red.pk, "rival": world.rival.pk},
        "accept": {"warrior": world.red.pk, "seen": ""},
        "summons": {"warrior": world.called.pk},
    }.get(path.rpartition("/")[2], {})


@pytest.mark.parametrize(("path", "method"), CALLS)
def test_no_call_crashes_or_replies_outside_the_schema(world, path, method):
    operation, ids, fields = world.schema[path][method], real_ids(world, path), real_fields(world, path)
    valid = operation.as_strategy()
    invalid = operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
    statuses = set()

    @seed(1)
    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(case=valid | invalid if "{" in path else valid, data=st.data())
    def send(case, data):
        if data.draw(st.integers(0, 7)) < 7:
            for name in case.path_parameters or ():
                case.path_parameters[name] = data.draw(st.sampled_from(ids[name])).pk
            if isinstance(case.body, dict):
                case.body |= fields
        secret = data.draw(st.sampled_from(world.secrets))
        with transaction.atomic():
            reply = case.call_and_validate(headers={"Authorization": f"Bearer {secret}"}, checks=CHECKS)
            transaction.set_rollback(True)
        statuses.add(reply.status_code)

    send()
    assert statuses & {200, 201}, "No request got past the refusals."
