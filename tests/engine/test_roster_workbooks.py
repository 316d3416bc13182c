"""Rosters in Excel's and LibreOffice's own files."""

import json
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

from support import asalto

SHEETS = {
    "Loot": [["Name", "Price"], ["Gold watch", 20]],
    "Template": [["Name", "HP", "AC", "Speed", "DEX"]],
    "Río Seco": [
        ["La partida"],
        [""],
        ["Nombre", "PG", "Velocidad"],
        ["Ñico", 1250, 7.5],
        ["Chelo", "x", "9 m"],
    ],
    "Notes": [["They come at dawn"]],
}


def xlsx(path, sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                sheet.write(y, x, value)
    book.save(path)


def ods(path, sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def table(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<content>{''.join(map(table, sheets, sheets.values()))}</content>")


def read(path):
    ran = asalto("roster", path, "--json", "--rules", "cobardes")
    assert ran.status == 0, ran.err
    return json.loads(ran.out), " ".join(ran.err.split())


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_the_sheet_that_holds_combatants_is_read(tmp_path, save):
    save(path := tmp_path / f"foes.{save.__name__}", SHEETS)
    sheets, notes = read(path)
    assert sheets == [{"name": "Ñico", "hp": 1250, "speed": 7.5}, {"name": "Chelo", "speed": 9}]
    assert "The sheet “Río Seco” is read. Loot and Template may hold combatants too." in notes
    assert "row 5 (Chelo), column “PG”" in notes


def test_a_sheet_may_be_named(tmp_path):
    xlsx(tmp_path / "foes.xlsx", SHEETS)
    assert read(tmp_path / "foes.xlsx#loot")[0] == [{"name": "Gold watch"}]
    assert "It has Loot, Template, Río Seco and Notes." in asalto("roster", tmp_path / "foes.xlsx#Orcs").err
    assert "no column `name` in Notes" in asalto("roster", tmp_path / "foes.xlsx#Notes").err


def test_errors_dates_and_formulas_without_a_value_are_noted(tmp_path):
    rows = [["name", "hp", "ac", "dex"], ["Orc", date(2024, 12, 20), "=10+2", "#DIV/0!"]]
    xlsx(tmp_path / "foes.xlsx", {"Foes": rows})
    sheets, notes = read(tmp_path / "foes.xlsx")
    assert sheets == [{"name": "Orc"}]
    assert [f"“{cell}” is not" in notes for cell in ("2024-12-20", "=10+2", "#DIV/0!")] == [True] * 3
