"""Stops a form that was left open from undoing a newer edit."""

from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.forms import BaseForm, BoundField
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

MAX_QUOTED = 500


def _as_sent(value: Any) -> list[str]:
    """A field's value as a browser would send it, so that a stored one and a posted one can be compared."""
    if isinstance(value, bool):
        return ["on"] * value
    values = value if isinstance(value, list | tuple) else [value]
    texts = ("\n".join(str(one).strip().splitlines()) for one in values if one is not None)
    return sorted(filter(None, texts))


def _saved(field: BoundField) -> list[str]:
    return _as_sent(field.field.prepare_value(field.initial))


def _digest(value: list[str]) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:8]


def _in_words(field: BoundField) -> str:
    saved = _saved(field)
    if field.widget_type == "checkbox":
        return _("Yes") if saved else _("No")
    labels: dict[str, str] = {}
    for key, label in getattr(field.field, "choices", ()):
        group = label if isinstance(label, list | tuple) else [(key, label)]
        labels |= {str(value): str(words) for value, words in group}
    words = ", ".join(labels.get(one, one) for one in saved or [""])
    return Truncator(words or "—").chars(MAX_QUOTED)


class Edit:
    """The forms of a page that edits something, each with what is saved now as its initial values.

    Draw it inside the `<form>`, as `{{ edit }}`, and ask `is_valid()` here in place of asking the forms. If
    something was saved since the page was drawn, they come back once more: a field that the user left alone
    takes the newer value, and one that he changed keeps his, with the newer one beside it.
    """

    def __init__(self, *forms: BaseForm, merges: bool = False) -> None:
        """A page that `merges` saves only what its user changed, so it is stopped only by a clash."""
        self._bound = [form for form in forms if form.is_bound]
        fields = [field for form in forms for field in form.visible_fields() if not field.field.disabled]
        self._digests = {field.html_name: _digest(_saved(field)) for field in fields}
        drawn = dict(parse_qsl(self._bound[0].data.get("drawn", ""))) if self._bound else {}
        self.overtaken = [
            field
            for field in fields
            if field.form.is_bound
            and self._digests[field.html_name] != drawn.get(field.html_name, self._digests[field.html_name])
            and _as_sent(field.data) != _saved(field)
        ]
        clashing = [one for one in self.overtaken if _digest(_as_sent(one.data)) != drawn[one.html_name]]
        if merges and not clashing:
            self.overtaken = []
        for field in self.overtaken:
            if field not in clashing:
                data: Any = field.form.data.copy()  # type: ignore[attr-defined]
                data.setlist(field.html_name, _saved(field))
                field.form.data = data
        for field in clashing:
            field.form.add_error(field.name, _("Saved meanwhile: %(value)s") % {"value": _in_words(field)})

    def is_valid(self) -> bool:
        valid = [form.is_valid() for form in self._bound]
        return bool(valid) and all(valid) and not self.overtaken

    def __str__(self) -> SafeString:
        labels = dict.fromkeys(str(field.label) for field in self.overtaken)
        context = {"drawn": urlencode(self._digests), "overtaken": list(labels)}
        return render_to_string("components/edit.html", context)
