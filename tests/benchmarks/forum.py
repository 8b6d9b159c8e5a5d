"""A django-machina site with Palestra's database settings. It runs in machina's environment, never in ours.

As a script it fills the database and prints what a browser needs. Granian serves `application`.
"""

import json
import os
import sys

import django
import machina
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

CONTRIB = ("auth", "contenttypes", "sessions", "messages", "staticfiles")
FORUM = ("forum", "forum_conversation", "forum_feeds", "forum_moderation", "forum_search", "forum_tracking")
NESTED = ("forum_conversation.forum_attachments", "forum_conversation.forum_polls")
OPTIONS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}

settings.configure(
    SECRET_KEY="only-for-a-benchmark",
    ALLOWED_HOSTS=["127.0.0.1", "testserver"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[
        *(f"django.contrib.{name}" for name in CONTRIB),
        *("mptt", "haystack", "widget_tweaks", "machina"),
        *(f"machina.apps.{name}" for name in (*FORUM, *NESTED, "forum_member", "forum_permission")),
    ],
    MIDDLEWARE=[
        "whitenoise.middleware.WhiteNoiseMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "machina.apps.forum_permission.middleware.ForumPermissionMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "DIRS": [machina.MACHINA_MAIN_TEMPLATE_DIR],
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                    "machina.core.context_processors.metadata",
                ]
            },
        }
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": os.environ["FORUM_DATABASE"],
            "CONN_MAX_AGE": None,
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": OPTIONS},
        }
    },
    CACHES={"default": MEMORY, "machina_attachments": MEMORY},
    HAYSTACK_CONNECTIONS={"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}},
    STATIC_URL="/static/",
    STATICFILES_DIRS=[machina.MACHINA_MAIN_STATIC_DIR],
    WHITENOISE_USE_FINDERS=True,
    MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS=[
        *("can_see_forum", "can_read_forum", "can_reply_to_topics", "can_edit_own_posts"),
        "can_post_without_approval",
    ],
)
django.setup()
urlpatterns = [path("", include("machina.urls"))]
application = get_wsgi_application()


def fill(prose):
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext
    from machina.apps.forum.models import Forum

    call_command("migrate", verbosity=0)
    users = [User.objects.create_user(name) for name in ("ana", "bruno")]
    forum = Forum.objects.create(name="Arena", type=Forum.FORUM_POST)
    threads = []
    for subject in ("read", "written"):
        topic = forum.topics.create(poster=users[0], subject=subject, type=0, status=0)
        for n in range(15):
            topic.posts.create(poster=users[n % 2], subject=subject, content=prose)
        threads.append(f"/forum/{forum.slug}-{forum.pk}/topic/{topic.slug}-{topic.pk}/")
    client = Client()
    client.force_login(users[0])
    client.get(threads[0])
    with CaptureQueriesContext(connection) as queries:
        assert client.get(threads[0]).status_code == 200
    return {"session": client.cookies["sessionid"].value, "threads": threads, "queries": len(queries)}


if __name__ == "__main__":
    print(json.dumps(fill(sys.argv[1])))
