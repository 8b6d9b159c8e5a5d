"""Forms for uploading or pasting a table, and the signed data of its preview."""

from dataclasses import asdict, dataclass

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from warriors.importing.workbooks.files import text_of
from warriors.tables.fighters import WARRIORS
from warriors.tables.text import check_size, decode
from warriors.tables.weapons import WEAPONS


class TableForm(forms.Form):
    schema = WEAPONS

    file = forms.FileField(
        label=_("A file"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "CSV, text, .xlsx or .ods, up to 1 MB. If you choose one, it takes the place of the text below."
        ),
    )
    table = forms.CharField(
        label=_("Or a table pasted from a spreadsheet or a forum"),
        required=False,
        # A tab at the start is an empty cell.
        strip=False,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false", "class": "pasted-table"}),
    )

    def text(self) -> str:
        """The decoded text of the file, or else of the pasted table. Raises `UnreadableTable`."""
        if file := self.cleaned_data["file"]:
            check_size(file.size)
            return text_of(file.read(), self.schema)
        return decode(self.cleaned_data["table"].replace("\r\n", "\n").encode(errors="replace"))


class WarriorTableForm(TableForm):
    schema = WARRIORS

    bonus_included = forms.BooleanField(
        label=_("Attack and Defence include the main weapon's bonuses: take them off."), required=False
    )


@dataclass(frozen=True)
class PreviewInput:
    """What a preview was made from. It travels in the page, signed for that address, so nothing is stored."""

    text: str
    language: str
    bonus_included: bool
    fingerprint: str = ""

    def sign(self, address: str) -> str:
        return signing.dumps(asdict(self), salt=address, compress=True)

    @classmethod
    def unsign(cls, sealed: str, address: str) -> "PreviewInput | None":
        try:
            return cls(**signing.loads(sealed, salt=address))
        except signing.BadSignature:
            return None
