"""The one shape of every error, and the status that each kind of refusal gets."""

from http import HTTPStatus

from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from ninja import NinjaAPI
from ninja import errors as ninja
from pydantic import BaseModel

from palestra.api.v1.shapes import about

# By status: the code, unless the refusal has its own, and what it means.
MEANINGS = {
    400: ("bad_request", _("The request could not be read. Its body must be JSON.")),
    401: ("bad_token", _("The token is missing, wrong or revoked.")),
    403: ("forbidden", _("You may not do that, or not with this token.")),
    404: ("not_found", _("There is no such thing, or you may not see it.")),
    405: ("wrong_method", _("This address does not take that method.")),
    409: ("conflict", _("Things have moved on, and nothing was done. Read them again.")),
    413: ("too_large", _("The request is too large.")),
    422: ("invalid", _("A value was refused, and nothing was done.")),
    429: ("too_many_requests", _("Too many requests. Wait for the seconds in Retry-After.")),
    500: ("server_error", _("The server failed. Read again to see whether anything was done.")),
}
# The services' codes for a request that came too late or too soon.
CONFLICTS = {"stale", "held", "over", "changed", "closed", "archived", "full", "not_free"}


class Error(BaseModel):
    code: str = about("For programs, such as `stale`, `illegal` or `bad_token`.")
    detail: str = about("For people.")
    fields: dict[str, list[str]] = about("What is wrong with each field that was refused.")


class TooManyRequests(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def error_response(
    status: int, code: str = "", detail: str = "", fields: dict[str, list[str]] | None = None
) -> HttpResponse:
    usual_code, meaning = MEANINGS.get(status, MEANINGS[500 if status >= 500 else 400])
    error = {"code": code or usual_code, "detail": detail or meaning, "fields": fields or {}}
    response = JsonResponse(error, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def handle_errors(api: NinjaAPI) -> None:
    """Anything else is a crash, which Django logs and the middleware turns into JSON."""

    @api.exception_handler(ValidationError)
    def refused(_request: HttpRequest, refusal: ValidationError) -> HttpResponse:
        by_field = refusal.update_error_dict({})
        code = next((one.code for errors in by_field.values() for one in errors if one.code), "")
        fields = {name: ValidationError(errors).messages for name, errors in by_field.items()}
        fields.pop(NON_FIELD_ERRORS, None)
        status = 403 if code == "out_of_turn" else 409 if code in CONFLICTS else 422
        return error_response(status, code, " ".join(refusal.messages), fields)

    @api.exception_handler(ninja.ValidationError)
    def malformed(_request: HttpRequest, refusal: ninja.ValidationError) -> HttpResponse:
        fields: dict[str, list[str]] = {}
        for error in refusal.errors:
            # A place in a body starts with "body" and the name of the function's argument.
            place = error["loc"][2 if error["loc"][0] == "body" else 1 :]
            fields.setdefault(".".join(map(str, place)) or "body", []).append(error["msg"])
        return error_response(422, fields=fields)

    @api.exception_handler(PermissionDenied)
    def forbidden(_request: HttpRequest, refusal: PermissionDenied) -> HttpResponse:
        return error_response(403, detail=str(refusal))

    @api.exception_handler(Http404)
    def missing(_request: HttpRequest, _refusal: Http404) -> HttpResponse:
        return error_response(404)

    @api.exception_handler(ninja.HttpError)
    def unread(_request: HttpRequest, refusal: ninja.HttpError) -> HttpResponse:
        return error_response(refusal.status_code)

    @api.exception_handler(TooManyRequests)
    def hurried(_request: HttpRequest, refusal: TooManyRequests) -> HttpResponse:
        response = error_response(429)
        response["Retry-After"] = refusal.seconds
        return response
