from tests.campaigns.notices.conftest import (  # noqa: F401
    _only_our_own_servers,
    channel,
    clock,
    duel,
    faces,
    open_channel,
    post_office,
)
