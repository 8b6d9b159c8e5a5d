from typing import Any

from django.http import HttpRequest


def waiting(request: HttpRequest) -> dict[str, Any]:
    return {}
