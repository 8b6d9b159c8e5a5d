"""A push service on loopback, which also holds its browsers' keys and so can read what it is sent.

It decrypts by RFC 8291 and checks the sender by RFC 8292, without the libraries that the site sends with.
"""

import json
import os
import re
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


@dataclass
class Phone:
    """Each of `replies` is (status, headers), or "hang" or "drip". With none left, a push is accepted."""

    endpoint: str
    site_key: str
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: os.urandom(16))
    replies: list = field(default_factory=list)
    requests: list = field(default_factory=list)
    received: list = field(default_factory=list)

    @property
    def public(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "p256dh": encode(self.public), "auth": encode(self.auth)}

    @property
    def titles(self):
        return [one["title"] for one in self.received]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))

    def check(self, headers, body, origin):
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", headers["Authorization"]
        ).groups()
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        point(decode(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert (key, claims["aud"], headers["Content-Encoding"]) == (self.site_key, origin, "aes128gcm")
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert claims["sub"].startswith("mailto:")
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert len(body) <= 4096


class PushService(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.phones, self.closing = {}, threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"

    def subscribe(self, site_key):
        path = f"/send/s3cr3t:{len(self.phones)}?token=a%2Bb"
        self.phones[path] = Phone(f"http://{self.host}{path}", site_key)
        return self.phones[path]


@contextmanager
def running_push_service(settings):
    service = PushService()
    threading.Thread(target=service.serve_forever, args=(0.02,), daemon=True).start()
    settings.PUSH_SCHEMES, settings.PUSH_HOSTS = ["http"], [*settings.PUSH_HOSTS, service.host]
    try:
        yield service
    finally:
        service.closing.set()
        service.shutdown()
        service.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone, body = self.server.phones[self.path], self.rfile.read(int(self.headers["Content-Length"]))
        phone.requests.append(self.headers)
        reply = phone.replies.pop(0) if phone.replies else (201, {})
        if reply == "hang":
            self.server.closing.wait(30)
        elif reply == "drip":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 201 Created\r\nX-Slow: ")
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b"z")
        else:
            status, headers = reply
            if status == 201:
                phone.check(self.headers, body, f"http://{self.server.host}")
                phone.received.append(phone.decrypt(body))
            self.send_response(status)
            for name, value in {**headers, "Content-Length": 0}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *arguments):
        pass
