"""Calling the API as a bot does: with a token, no cookie and no CSRF token."""

import secrets

from django.test import Client

from palestra.api.services import create_token, issue_secret


def token_for(user, may_play=True):
    token = create_token(user=user, name=secrets.token_hex(4), may_play=may_play)
    return issue_secret(user=user, token_id=token.pk)


class Bot:
    def __init__(self, user=None, may_play=True, secret=None):
        self.secret = secret or token_for(user, may_play)
        self.client = Client(enforce_csrf_checks=True, headers={"authorization": f"Bearer {self.secret}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def read(self, path, **query):
        reply = self.get(path, **query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def send(self, path, **body):
        reply = self.post(path, **body)
        assert reply.status_code in (200, 201), reply.text
        return reply.json()

    def decision(self, fight):
        return self.read(f"fights/{fight.pk}")["decision"]

    def answer(self, fight, option=None, **more):
        """Answer the open decision, by default with its default."""
        asked = self.decision(fight)
        return self.answer_to(fight, asked["id"], option or asked["default"], **more)

    def answer_to(self, fight, decision, option, **more):
        return self.post(f"fights/{fight.pk}/answers", decision=decision, option=option, **more)


def refusal(reply):
    assert set(reply.json()) == {"code", "detail", "fields"}
    return reply.status_code, reply.json()["code"]
