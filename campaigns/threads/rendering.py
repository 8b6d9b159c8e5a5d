"""A post's prose as HTML, for one viewer."""

from django.utils.safestring import SafeString

from campaigns.models import ThreadPost
from campaigns.prose.rendering import to_html, to_html_with_secrets
from campaigns.threads.selectors import text_for


def html_for(post: ThreadPost, user_id: int | None, referees: bool) -> SafeString:
    return html_of(post, text_for(post, user_id, referees))


def html_of(post: ThreadPost, text: str) -> SafeString:
    """Render the text that `text_for` returned."""
    return to_html(text) if text == post.text else to_html_with_secrets(text)
