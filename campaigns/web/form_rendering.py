"""How forms are drawn."""

from typing import Any

from django.forms import BoundField, CheckboxInput, Textarea
from django.forms.renderers import Jinja2, TemplatesSetting
from django.utils.safestring import SafeString

from campaigns.web.fragments import cached, fragment_key

# Django ships its widgets for both engines, and Jinja draws a long list of options in half the time.
_WIDGETS = Jinja2()


class Control(BoundField):
    def as_field_group(self) -> SafeString:
        """An empty textarea or checkbox is cached, since the fight page has several."""
        field, widget = self.field, self.field.widget
        if (
            self.form.is_bound
            or type(widget) not in (Textarea, CheckboxInput)
            or self.value() not in (None, "")
        ):
            return super().as_field_group()
        place = self.html_name, self.auto_id, self.form.use_required_attribute, self.template_name
        looks = self.label, self.help_text, field.required, field.disabled, widget.attrs
        return cached(fragment_key(type(widget).__name__, place, looks), super().as_field_group)


class FormRenderer(TemplatesSetting):
    bound_field_class = Control
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("django/forms/widgets/"):
            return _WIDGETS.get_template(template_name)
        return super().get_template(template_name)
