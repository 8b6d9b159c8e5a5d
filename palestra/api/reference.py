"""Reads the OpenAPI document into what the reference page shows, so that the page needs no script."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

Schema = Mapping[str, Any]


@dataclass(frozen=True)
class Row:
    """A field or a parameter. `shape` names the shape that its `type` refers to, if any."""

    name: str
    type: str
    shape: str
    required: bool
    description: str


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    summary: str
    description: str
    query: list[Row]
    takes: str
    gives: str


@dataclass(frozen=True)
class Shape:
    name: str
    description: str
    rows: list[Row]


def calls_in(document: Schema) -> list[Call]:
    return [
        _call(method, path, operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]


def shapes_in(document: Schema) -> list[Shape]:
    return [
        Shape(
            name,
            _description(schema),
            [_row(key, one, key in schema.get("required", ())) for key, one in schema["properties"].items()],
        )
        for name, schema in sorted(document["components"]["schemas"].items())
    ]


def _call(method: str, path: str, operation: Schema) -> Call:
    query = [one for one in operation["parameters"] if one["in"] == "query"]
    return Call(
        method.upper(),
        path,
        gettext(operation["summary"]),
        _description(operation),
        [_row(one["name"], one["schema"], one["required"]) for one in query],
        _shape_of_body(operation.get("requestBody")),
        _shape_of_body(operation["responses"][min(operation["responses"])]),
    )


def _description(described: Schema) -> str:
    """As HTML, with whatever is between backticks as code."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(described.get("description", ""))))


def _shape_of_body(body: Schema | None) -> str:
    return _shape(body["content"]["application/json"]["schema"]) if body else ""


def _row(name: str, schema: Schema, required: bool) -> Row:
    default = f" = {json.dumps(schema['default'])}" if schema.get("default") is not None else ""
    return Row(name, _type(schema) + default, _shape(schema), required, _description(schema))


def _shape(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    inner = [schema["items"]] if "items" in schema else schema.get("anyOf", ())
    return next(filter(None, map(_shape, inner)), "")


def _type(schema: Schema) -> str:
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"[{_type(schema['items'])}]"
    return _shape(schema) or str(schema.get("format") or schema.get("type", "any"))
