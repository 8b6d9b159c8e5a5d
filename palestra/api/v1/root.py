"""The API, put together, and its OpenAPI document."""

from typing import Any

from django.utils import translation
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from palestra.api.v1 import answers, campaigns, challenges, fight_posts, fights, scenes, waiting, warriors
from palestra.api.v1.authentication import PersonalToken
from palestra.api.v1.errors import MEANINGS, Error, handle_errors

_ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds.", "required": True, "schema": {"type": "integer"}}}
_ONLY_ON_WRITES = (409,)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Add the errors, which are the same for every call."""
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Error"] = Error.model_json_schema()
        with translation.override("en"):
            meanings = {status: str(meaning) for status, (_code, meaning) in MEANINGS.items()}
        for operations in document["paths"].values():
            for method, operation in operations.items():
                for status, meaning in meanings.items():
                    if method == "post" or status not in _ONLY_ON_WRITES:
                        operation["responses"][status] = {"description": meaning, "content": _ERROR}
                operation["responses"][429]["headers"] = _RETRY_AFTER
        return document


api = Api(
    title="Palestra",
    version="1",
    description="Read campaigns and play fights, as the owner of a personal token.",
    urls_namespace="api",
    auth=PersonalToken(),
    docs_url=None,
    docs_decorator=require_safe,
)
handle_errors(api)
for subject in (waiting, fights, answers, fight_posts, challenges, scenes, campaigns, warriors):
    api.add_router("", subject.router)
