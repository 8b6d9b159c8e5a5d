"""The links and forms of a page, and what a browser would send for each of its buttons."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


@dataclass
class Form:
    action: str
    method: str
    id: str | None
    fields: dict[str, list[str]] = field(default_factory=dict)
    # What a user has to fill in, each with the last of its choices if it offers any.
    blanks: dict[str, str | None] = field(default_factory=dict)
    buttons: list[dict] = field(default_factory=list)


@dataclass(frozen=True)
class Press:
    """One button of a form."""

    form: Form
    action: str
    button: dict[str, str]

    @property
    def data(self):
        blanks = {name: choice or "Some words" for name, choice in self.form.blanks.items()}
        return self.form.fields | blanks | self.button


class Controls(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self.links, self.forms = address, [], []
        self._form = self._select = self._area = None
        self.feed(html)

    @property
    def presses(self):
        return [
            Press(
                form,
                self._resolve(button.get("formaction") or form.action),
                {button["name"]: button.get("value") or ""} if "name" in button else {},
            )
            for form in self.forms
            for button in form.buttons
        ]

    def _resolve(self, address):
        return urldefrag(urljoin(self.address, address)).url

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if link := attrs.get({"a": "href", "img": "src"}.get(tag)):
            self.links.append(self._resolve(link))
        if tag == "form":
            self._form = Form(attrs.get("action") or "", attrs.get("method", "get").lower(), attrs.get("id"))
            self.forms.append(self._form)
        elif "form" in attrs:
            self._control(next(form for form in self.forms if form.id == attrs["form"]), tag, attrs)
        elif self._form and "disabled" not in attrs:
            self._control(self._form, tag, attrs)

    def _control(self, form, tag, attrs):
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "button" and kind != "button":
            form.buttons.append(attrs)
        elif tag == "select":
            self._select = attrs
        elif tag == "option":
            name, chosen = self._select["name"], "selected" in attrs
            if "multiple" in self._select:
                form.fields.setdefault(name, []).extend([attrs["value"]] * chosen)
            elif chosen or name not in form.fields:
                form.fields[name] = [attrs["value"]]
                form.blanks.pop(name, None)
            if "required" in self._select and form.fields[name] == [""]:
                form.blanks[name] = attrs["value"]
        elif tag == "textarea" and name:
            self._area, form.fields[name] = name, [""]
            if "required" in attrs:
                form.blanks[name] = None
        elif tag == "input" and name and kind in ("radio", "checkbox"):
            if "checked" in attrs:
                form.fields.setdefault(name, []).append(attrs.get("value", "on"))
                form.blanks.pop(name, None)
            elif "required" in attrs and name not in form.fields:
                form.blanks[name] = attrs.get("value", "on")
        elif tag == "input" and name and name != "csrfmiddlewaretoken":
            form.fields[name] = [attrs.get("value") or ""]
            if "required" in attrs and not attrs.get("value"):
                form.blanks[name] = str(max(12, int(attrs.get("min", 0)))) if kind == "number" else None

    def handle_data(self, data):
        if self._area and data.strip():
            self._form.fields[self._area] = [data.strip()]
            self._form.blanks.pop(self._area, None)

    def handle_endtag(self, tag):
        self._area = None
        if tag == "form":
            self._form = None
