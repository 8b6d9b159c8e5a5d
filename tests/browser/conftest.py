"""The Chromium on PATH, against a live server. A script error or a CSP breach fails the test."""

import re
import shutil

import pytest
from playwright.sync_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The same engine without the browser's own windows. It opens a page in half the time.
HEADLESS_SHELL = shutil.which("chromium-headless-shell")
LOCALES = {"en": "en-GB", "es": "es-ES"}
PATIENCE_MS = 15_000
# The browser and htmx log every refusal as an error, but the site answers with these on purpose.
REFUSAL = re.compile(r"(status of|Response Status Error Code) 4\d\d")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    return {**browser_type_launch_args, "executable_path": HEADLESS_SHELL or CHROMIUM}


@pytest.fixture(scope="module")
def whole_browser(launch_browser):
    """For what the headless shell lacks, such as notifications."""
    browser = launch_browser(executable_path=CHROMIUM)
    yield browser
    browser.close()


@pytest.fixture
def browser_errors():
    """What went wrong in any visitor's browser. A test that causes an error on purpose clears it."""
    return []


@pytest.fixture
def visitor(browser, live_server, transactional_db, browser_errors):
    """Make a page in a browser of its own, where `page.goto("/")` opens the live site.

    Other keywords go to Playwright's `new_context`, such as `java_script_enabled=False`.
    """
    contexts = []

    def on_console(message):
        if message.type == "error" and not REFUSAL.search(message.text):
            browser_errors.append(f"{message.location['url']}: {message.text}")

    def on_response(response):
        if response.status >= 500 or (response.status == 404 and "/static/" in response.url):
            browser_errors.append(f"{response.url}: {response.status}")

    def arrive(language="en", width=390, browser=browser, **options):
        defaults = {
            "base_url": live_server.url,
            "locale": LOCALES.get(language, language),
            # Playwright cannot intercept what passes through one.
            "service_workers": "block",
            "viewport": {"width": width, "height": 844},
        }
        context = browser.new_context(**(defaults | options))
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda failure: browser_errors.append(str(failure.error)))
        return context.new_page()

    yield arrive
    errors = list(browser_errors)
    for context in contexts:
        context.close()
    assert not errors, "The browser reported errors"
