from tests.campaigns.scenes.conftest import tavern  # noqa: F401
