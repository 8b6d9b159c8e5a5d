"""A mail server and a stand-in for Discord, both real, both on loopback."""

import asyncio
import json
import socket
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

TOKEN = "s3cr3t-t0ken"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostOffice:
    """`refusals` gives the reply for an address, and `delay` the seconds that it takes to greet.

    `refusals` may also give the reply to every "MAIL" or "DATA".
    """

    def __init__(self, **security):
        self.letters, self.raw, self.refusals, self.delay, self.greeted = [], [], {}, 0, 0
        self.port = free_port()
        self.controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=30, server_hostname="localhost", **security
        )

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.greeted += 1
        await asyncio.sleep(self.delay)
        session.host_name = hostname
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" in self.refusals:
            return self.refusals["MAIL"]
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.raw.append(envelope.content)
        self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def to(self, user):
        return [letter for letter in self.letters if letter["To"] == user.email]

    def subjects(self, user):
        return [letter["Subject"].removeprefix("[Palestra] ") for letter in self.to(user)]


class Channel(ThreadingHTTPServer):
    """Each of `replies` is (status, headers, body), or "hang" or "drip". With none left, it says 204."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.accepted, self.replies = [], [], []
        self.closing = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/api/webhooks/1/{TOKEN}"

    @property
    def text(self):
        return "\n\n".join(payload["content"] for payload in self.accepted)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        channel = self.server
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        channel.requests.append(self.path)
        channel.agent = self.headers["User-Agent"]
        reply = channel.replies.pop(0) if channel.replies else (204, {}, b"")
        if reply == "hang":
            channel.closing.wait(30)
        elif reply == "drip":
            self.drip()
        else:
            status, headers, body = reply
            if status < 300:
                channel.accepted.append(payload)
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def drip(self):
        try:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not self.server.closing.wait(0.1):
                self.wfile.write(b"z")
        except OSError:
            return

    def log_message(self, *arguments):
        pass
