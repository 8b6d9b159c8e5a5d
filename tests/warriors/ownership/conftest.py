from tests.warriors.importing.conftest import campaign, referee, send  # noqa: F401
