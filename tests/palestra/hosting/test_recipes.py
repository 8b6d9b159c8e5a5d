"""The operator's manual is the source of these tests: its table of settings, its unit and its proxy."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from palestra.hosting.environment import LIMITS
from tests.factories import PASSWORD

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/operators/hosting.md").read_text()
SETTINGS = (ROOT / "docs/operators/settings.md").read_text()


def recipe(path):
    return re.search(rf"^# {re.escape(path)}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)[1]


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"{name} is missing")


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def test_the_page_lists_the_variables_that_the_code_reads():
    packages = ("palestra", "combat", "warriors", "campaigns")
    source = "".join(path.read_text() for name in packages for path in (ROOT / name).rglob("*.py"))
    read = set(re.findall(r'(?:variable\(|getenv\(|environ\.get\(|environ\[)"(\w+)"', source))
    table = SETTINGS.partition("\n## Variables\n")[2].partition("\n## ")[0]

    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == read


def test_the_page_gives_the_default_limits():
    assert {name: int(rate) for rate, name in re.findall(r"(\d+) a minute \| `(.+)`", SETTINGS)} == LIMITS


@pytest.mark.any_database
def test_the_documented_settings_pass_the_deployment_check(palestra):
    variables = dict(re.findall(r"^PALESTRA_(\w+)=(.*)", recipe("/etc/palestra.env"), re.MULTILINE))

    checked = palestra.run("check", "--deploy", **variables | {"DATA": palestra.data})

    assert (checked.stdout, checked.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "palestra.service"
    text = recipe("/etc/systemd/system/palestra.service")
    unit.write_text(replaced(text, {"/opt/palestra/bin": Path(sys.executable).parent}))

    verdict = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)

    assert verdict.returncode == 0, verdict.stderr
    assert unit.name not in verdict.stdout + verdict.stderr


class Proxy:
    """The page's nginx, moved to loopback, with a certificate of its own."""

    def __init__(self, palestra, held):
        self.folder, self.held = palestra.folder / "nginx", held
        self.folder.mkdir()
        self.plain, self.port = palestra.free_port(), palestra.free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=test"
        command = [program("openssl"), *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        changes = {
            "    listen [::]:80;\n": "",
            "    listen [::]:443 ssl http2;\n": "",
            "listen 80": f"listen 127.0.0.1:{self.plain}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000;": f"127.0.0.1:{palestra.port};",
            "/etc/letsencrypt/live/arena.example.org": self.folder,
            "/var/log/nginx": self.folder,
            "https://arena.example.org": self.url,
        }
        self.start(replaced(recipe("/etc/nginx/conf.d/palestra.conf"), changes))

    def start(self, site):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        config = self.folder / "nginx.conf"
        config.write_text(
            "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
            f"http {{ access_log access.log; {paths} {site} }}"
        )
        process = subprocess.Popen([program("nginx"), "-p", self.folder, "-c", config, "-e", "stderr"])
        self.held.callback(process.wait)
        self.held.callback(process.kill)
        while True:
            assert process.poll() is None
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)

    def browser(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        client = httpx.Client(base_url=self.url, transport=transport, timeout=120, trust_env=False)
        return self.held.enter_context(client)

    def submit(self, browser, path, fields=None, headers=None, **options):
        browser.get(path)
        data = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **(fields or {})}
        return browser.post(path, data=data, headers={"Origin": self.url, **(headers or {})}, **options)


@pytest.fixture
def proxy(palestra):
    with ExitStack() as held:
        yield Proxy(palestra, held)


@pytest.mark.migrated
@pytest.mark.any_database
def test_the_site_works_behind_the_proxy(palestra, proxy):
    ana, secret = proxy.browser(), "/invitations/a-secret-token/"
    assert ana.get(secret).status_code == 502
    server = palestra.serve(URL=proxy.url, LIMITS="sign-ins=2")

    assert ana.get("/healthz").status_code == server.fetch("/healthz").status == 200
    assert ana.get(f"http://127.0.0.1:{proxy.plain}{secret}").headers["Location"] == proxy.url + secret
    assert server.fetch("/rules/").headers["Location"] == f"{proxy.url}/rules/"
    front = ana.get("/")
    assert "max-age=31536000" in front.headers["Strict-Transport-Security"]
    assert ana.get(re.search(r"/static/\S+\.css", front.text)[0]).status_code == 200
    assert "Nothing here but sand" in ana.get("/nowhere/").text

    details = {"username": "ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}
    welcome = proxy.submit(ana, "/accounts/signup/", details)
    assert re.search(r"sessionid=[^\n]*; Secure", "\n".join(welcome.headers.get_list("Set-Cookie")))
    assert f"{proxy.url}/accounts/confirm-email/" in server.log.read_text()
    # The proxy passes on each line of a stream as it comes.
    with ana.stream("GET", "/live") as stream:
        assert next(stream.iter_lines()) == "retry: 3000"
    too_large = proxy.submit(ana, "/accounts/preferences/", files={"picture": b"x" * 21 * 2**20})
    assert "That file is too large" in too_large.text

    # Limits count by the address that the proxy saw, whatever the browser says.
    hasty, neighbour = proxy.browser("127.0.0.2"), proxy.browser("127.0.0.3")
    tries = [
        proxy.submit(browser, "/accounts/login/", headers={"X-Forwarded-For": f"127.0.1.{number}"})
        for number, browser in enumerate([hasty, hasty, hasty, neighbour])
    ]
    assert [reply.status_code for reply in tries] == [200, 200, 429, 200]
    assert [log.read_text() for log in proxy.folder.glob("*.log")] == ["", ""]


@pytest.mark.any_database
def test_the_first_user_gets_into_a_site_by_invitation(palestra):
    command = [sys.executable, ROOT / "manage.py", "add_user", "ana", "ana@example.org"]
    subprocess.run(command, input=PASSWORD, check=True, **palestra.options({}))
    server = palestra.serve(SIGNUP="invitation")

    assert b"By invitation only" in server.fetch("/accounts/signup/").body
    assert server.submit("/accounts/login/", {"login": "ana", "password": PASSWORD}).status == 302
