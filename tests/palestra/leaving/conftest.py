from tests.campaigns.conftest import campaign, player, referee, roles, stranger  # noqa: F401
