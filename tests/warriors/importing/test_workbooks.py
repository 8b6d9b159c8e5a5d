from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from warriors.importing.workbooks import files
from warriors.tables.problems import UnreadableTable
from warriors.tables.weapons import WEAPONS

ODS = """<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
<o:body><o:spreadsheet><t:table>
<t:table-header-rows><t:table-row>
  <t:table-cell><p>Arma</p></t:table-cell><t:table-cell><p>Daño</p></t:table-cell>
  <t:table-cell><p>Ataque</p></t:table-cell><t:table-cell><p>Defensa</p></t:table-cell>
  <t:table-cell t:number-columns-repeated="16380"/>
</t:table-row></t:table-header-rows>
<t:table-row>
  <t:table-cell><o:annotation><p>A comment</p></o:annotation><p>Hoz<s/><span>de río</span></p></t:table-cell>
  <t:table-cell t:number-rows-spanned="2"><p>1d6</p></t:table-cell>
  <t:table-cell t:number-columns-repeated="2" o:value="0.1"><p>10 %</p></t:table-cell>
</t:table-row>
<t:table-row>
  <t:table-cell><p>Segur</p></t:table-cell><t:covered-table-cell/>
  <t:table-cell/><t:table-cell><p>-5</p></t:table-cell>
</t:table-row>
<t:table-row t:number-rows-repeated="1048573"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
</t:table></o:spreadsheet></o:body></o:document-content>"""


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(name, text):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


def test_an_xlsx_is_imported_from_its_sheets_of_weapons(client, campaign, referee):
    book = Workbook()
    book.active.append(["Notas de la liga"])
    blades, shields, hidden = (book.create_sheet() for _ in range(3))
    for row in (["Arma", "Daño", "Ataque"], ["De filo"], ["Hoz", "1d6", 0.07], ["Segur", "1d8"]):
        blades.append(row)
    blades["C3"].number_format = "0%"
    blades.merge_cells("A2:C2")
    blades.merge_cells("C3:C4")
    for sheet, name in ((shields, "Pavés"), (hidden, "Secreta")):
        sheet.append(["Daño", "Nombre"])
        sheet.append(["1d4", name])
    hidden.sheet_state = "hidden"
    address = reverse("import_weapons", args=[campaign.pk])
    preview = client.post(address, {"file": SimpleUploadedFile("armas.xlsx", saved(book))})
    assert "<li>De filo</li>" in preview.text
    client.post(address, {"shown": preview.context["shown"]})
    added = campaign.weapons.filter(key="").values_list("name_en", "damage", "attack")
    assert list(added) == [("Hoz", "1d6", 7), ("Segur", "1d8", 7), ("Pavés", "1d4", 0)]


def test_an_ods_is_read_as_it_is_shown():
    table = WEAPONS.read(files.text_of(zipped("content.xml", ODS), WEAPONS))
    assert [tuple(row.values.values()) for row in table.rows] == [
        ("Hoz de río", "1d6", 10, 10),
        ("Segur", "1d6", 0, -5),
    ]


def with_a_cell_in_the_far_corner():
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    return saved(book)


@pytest.mark.parametrize(
    "make",
    [lambda: b"PK\x03\x04 cut short", lambda: zipped("letter.txt", "Hola"), with_a_cell_in_the_far_corner],
)
def test_what_is_no_workbook_or_an_endless_one_is_refused(make, monkeypatch):
    monkeypatch.setattr(files, "MAX_SECONDS", 2)
    with pytest.raises(UnreadableTable) as refusal:
        files.text_of(make(), WEAPONS)
    assert [problem.code for problem in refusal.value.problems] == ["workbook"]
