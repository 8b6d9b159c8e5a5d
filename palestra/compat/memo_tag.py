"""Stands in for `{% memo a b=c.d %}…{% endmemo %}`. It draws its body every time, from those values alone."""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()


class MemoNode(template.Node):
    def __init__(self, given: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.given, self.nodelist = given, nodelist

    def render(self, context: template.Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.given.items()}
        return self.nodelist.render(context.new(values | {"csrf_token": context.get("csrf_token")}))


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    pairs = (bit.partition("=") for bit in token.split_contents()[1:])
    given = {name: parser.compile_filter(value or name) for name, _equals, value in pairs}
    body = parser.parse(("endmemo",))
    parser.delete_first_token()
    return MemoNode(given, body)
