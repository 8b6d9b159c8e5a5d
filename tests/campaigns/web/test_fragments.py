import pytest
from django import forms
from django.utils import translation
from django.utils.functional import lazy
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.web.fragments import cached, fragment_key


def test_values_that_are_drawn_differently_never_share_a_key():
    values = ["<b>", SafeString("<b>"), 1, True, 1.0, "1", None, "None", "", ["a", "b"], ["a:b"], {"a": "b"}]

    assert len({fragment_key("piece", value) for value in values}) == len(values)
    assert fragment_key("piece", "a", "b:c") != fragment_key("piece", "a:b", "c")


@pytest.mark.parametrize("kind", [str, SafeString])
def test_lazy_text_has_the_key_of_what_it_becomes(kind):
    assert fragment_key("piece", lazy(kind, kind)("<b>")) == fragment_key("piece", kind("<b>"))


def test_a_row_is_refused_as_a_key():
    with pytest.raises(TypeError, match="cannot hold a Campaign"):
        fragment_key("piece", Campaign())


def test_a_piece_is_made_once_for_each_language():
    assert cached(fragment_key("piece"), lambda: "first") == "first"
    assert cached(fragment_key("piece"), lambda: "second") == "first"
    with translation.override("es"):
        assert cached(fragment_key("piece"), lambda: "tercero") == "tercero"


def drawn(field, **options):
    form = forms.Form(**options)
    form.fields["side"] = field
    return form["side"].as_field_group()


def test_a_label_is_escaped_though_a_safe_one_reads_the_same():
    assert "<b>Red</b>" in drawn(forms.BooleanField(label=SafeString("<b>Red</b>")))
    assert "&lt;b&gt;Red" in drawn(forms.BooleanField(label="<b>Red</b>"))


def test_a_control_follows_its_value_and_its_errors():
    text, tick = forms.CharField(widget=forms.Textarea), forms.BooleanField()

    assert "field-error" not in drawn(text)
    assert "Kept words" in drawn(text, initial={"side": "Kept words"})
    assert "Kept words" not in drawn(text)
    assert "field-error" in drawn(text, data={})
    assert " checked" not in drawn(tick)
    assert " checked" in drawn(tick, initial={"side": True})


def test_a_select_follows_its_value_and_its_choices():
    assert '"b" selected' in drawn(forms.ChoiceField(choices={"a": "A", "b": "B"}), initial={"side": "b"})
    assert '"a" selected' in drawn(forms.ChoiceField(choices={"a": "A", "b": "B"}), initial={"side": "a"})
    assert ">Z<" in drawn(forms.ChoiceField(choices={"a": "A", "b": "Z"}), initial={"side": "a"})
