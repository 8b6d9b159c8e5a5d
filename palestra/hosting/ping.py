"""`python -m palestra.hosting.ping`: a container's health check. It fails unless `/healthz` answers 200."""

import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from palestra.hosting import environment, listening

SECONDS_TO_WAIT = 8


def main() -> int:
    server = HTTPConnection(listening.host().local, environment.port(), timeout=SECONDS_TO_WAIT)
    try:
        with closing(server):
            server.request("GET", "/healthz")
            reply = server.getresponse()
            print(reply.read().decode(errors="replace"))
    except (OSError, HTTPException) as error:
        print(f"The server does not answer ({error}).")
        return 1
    return int(reply.status != HTTPStatus.OK)


if __name__ == "__main__":
    sys.exit(main())
