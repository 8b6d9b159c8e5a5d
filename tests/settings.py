import os
import tempfile

# Tests never touch the user's own data folder, database, address or mail server.
for _name in [name for name in os.environ if name.startswith("PALESTRA_")]:
    del os.environ[_name]
_data = tempfile.TemporaryDirectory(prefix="palestra-tests-")
os.environ["PALESTRA_DATA"] = _data.name
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# Playwright runs an event loop in the thread where the tests use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from palestra.settings import *  # noqa: E402, F403
from palestra.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # The tests of durability run real servers, which use the real settings and do sync to disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # A crawl repeats more statements than the 128 that Python keeps parsed.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 1024
# No test may reach a real push service.
PUSH_HOSTS = ["push.invalid"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
