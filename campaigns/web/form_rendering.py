"""How forms are drawn."""

from django.forms import BoundField, CheckboxInput, Select, Textarea
from django.forms.renderers import TemplatesSetting
from django.utils.safestring import SafeString

from campaigns.memo import recall


class Control(BoundField):
    def as_field_group(self) -> SafeString:
        """The common controls are drawn once, for as long as nobody has filled them in."""
        field, widget, value = self.field, self.field.widget, self.value()
        choices = getattr(widget, "choices", [])
        common = type(widget) in (Textarea, CheckboxInput, Select) and type(choices) is list
        if self.form.is_bound or not common or not isinstance(value, str | bool | None):
            return super().as_field_group()
        place = self.html_name, self.auto_id, self.form.use_required_attribute, self.template_name
        looks = self.label, self.help_text, field.required, field.disabled, widget.attrs, choices, value
        return recall(type(widget).__name__, (place, looks), super().as_field_group)


class FormRenderer(TemplatesSetting):
    bound_field_class = Control
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"
