import os
import tempfile

# Tests never touch the user's own data folder, address or mail server.
for _name in [name for name in os.environ if name.startswith("PALESTRA_")]:
    del os.environ[_name]
_data = tempfile.TemporaryDirectory(prefix="palestra-tests-")
os.environ["PALESTRA_DATA"] = _data.name
# Playwright runs an event loop in the thread where the tests use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from palestra.settings import *  # noqa: E402, F403
from palestra.settings import DATA, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
