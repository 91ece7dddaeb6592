"""Building small Excel workbooks."""

from datetime import date

from tests.app.files import zipped

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def excel_cell(value):
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    if isinstance(value, date):
        return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, int):
        return f"<c><v>{value}</v></c>"
    return f'<c t="inlineStr"><is><t>{value}</t></is></c>'


def xlsx(sheets, more_rows="", more_files=()):
    """Return an Excel workbook, from each sheet's rows by its name, and XML to add to each."""
    files = {}
    listed = ""
    links = ""
    for name, rows in sheets.items():
        xml = "".join(f"<row>{''.join(map(excel_cell, row))}</row>" for row in rows)
        files[f"xl/{name}.xml"] = f"<worksheet><sheetData>{xml}{more_rows}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" r:id="{name}"/>'
        links += f'<Relationship Id="{name}" Type="{LINKS}/worksheet" Target="{name}.xml"/>'
    workbook_link = f'<Relationship Id="1" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    files["_rels/.rels"] = f"<Relationships>{workbook_link}</Relationships>"
    files["xl/workbook.xml"] = f'<workbook xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    files["xl/styles.xml"] = f"<styleSheet>{formats}</styleSheet>"
    return zipped(files | dict(more_files))
