"""`{% memo a b=c.d %}…{% endmemo %}` draws its body once for each set of values. The body sees no others."""

import secrets
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString

from campaigns.memo import recall

register = template.Library()
# Holds the place of each reader's CSRF token. No page shows it, so nobody can put it in his prose.
_TOKEN = secrets.token_hex(16)


class MemoNode(template.Node):
    def __init__(self, given: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.given, self.nodelist = given, nodelist

    def render(self, context: template.Context) -> SafeString:
        values: dict[str, Any] = {name: value.resolve(context) for name, value in self.given.items()}
        piece = recall(
            (self, context.autoescape),
            list(values.values()),
            lambda: self.nodelist.render(context.new(values | {"csrf_token": _TOKEN})),
        )
        if _TOKEN in piece:
            return SafeString(piece.replace(_TOKEN, str(context.get("csrf_token", ""))))
        return piece


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    pairs = (bit.partition("=") for bit in token.split_contents()[1:])
    given = {name: parser.compile_filter(value or name) for name, _equals, value in pairs}
    body = parser.parse(("endmemo",))
    parser.delete_first_token()
    return MemoNode(given, body)
