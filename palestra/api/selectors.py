"""Finding a token by its secret."""

from hashlib import sha256

from palestra.api.models import Token


def digest_of(secret: str) -> str:
    """A secret has 256 random bits, so it needs neither salt nor a slow hash."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def working_token(secret: str) -> Token | None:
    return Token.objects.filter(digest=digest_of(secret), user__is_active=True).select_related("user").first()
