"""Reads a user's notices as the inbox words them."""

from django.utils import translation

from campaigns.notices.selectors import current_notices
from campaigns.notices.wording import describe_notice


def told(user, *kinds, language="en"):
    """The text of each notice that still applies, oldest first. With `kinds`, only those."""
    notices = current_notices(user).reverse()
    with translation.override(language):
        texts = [describe_notice(one) for one in (notices.filter(kind__in=kinds) if kinds else notices)]
    return [" | ".join(filter(None, [text.title, text.quote, *text.news])) for text in texts]
