"""A site with a data folder and a database of its own, whose clock can be set back to when it was frozen."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.released.surface import ROOT, clean_environment


class Site:
    def __init__(self, data, database_url=""):
        self.data, self.database_url = data, database_url

    @property
    def options(self):
        variables = {"PALESTRA_DATA": str(self.data), "DATABASE_URL": self.database_url}
        variables["DJANGO_SETTINGS_MODULE"] = "palestra.settings"
        return {"env": clean_environment() | variables, "cwd": ROOT, "text": True}

    def run(self, *command):
        done = subprocess.run(command, capture_output=True, **self.options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def palestra(self, *arguments):
        return self.run(sys.executable, "manage.py", *arguments)

    @contextmanager
    def visited(self, moment=None):
        """Yields `visit(name, *arguments)`, which calls a function of `visitor.py`, or `module:function`."""
        command = [sys.executable, "-c", "from tests.released.visitor import main; main()"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command + ([moment] if moment else []), **pipes, **self.options) as process:

            def visit(name, *arguments):
                path = name if ":" in name else f"tests.released.visitor:{name}"
                print(json.dumps([path, arguments]), file=process.stdin, flush=True)
                answer = json.loads(process.stdout.readline())
                assert "error" not in answer, answer["error"]
                return answer["result"]

            yield visit
