"""PDFs whose pages all share one table of resources, as FPDF and LibreOffice write them. ReportLab never does."""

import random

PICTURE_BYTES = 200 * 200


def _stream(keys, data):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (keys, len(data), data)


def sharing_resources(pages, kind):
    """Each page is a "scan" of noise, or a "form" whose one field says "Player: Number N"."""
    objects, shared, kids, fields = {}, b"", b"", b""
    for page in range(pages):
        own, content, picture, field = range(10 + 4 * page, 14 + 4 * page)
        kids += b"%d 0 R " % own
        annotations = b""
        if kind == "scan":
            keys = b"/Subtype/Image/Width 200/Height 200/ColorSpace/DeviceGray/BitsPerComponent 8"
            objects[picture] = _stream(keys, random.Random(page).randbytes(PICTURE_BYTES))
            objects[content] = _stream(b"", b"q 600 0 0 800 0 0 cm /I%d Do Q" % page)
            shared += b"/I%d %d 0 R" % (page, picture)
        else:
            name = b"(Player: Number %d)" % page
            keys = b"/Subtype/Form/BBox[0 0 300 20]/Resources<</Font<</F 4 0 R>>>>"
            objects[picture] = _stream(keys, b"BT /F 12 Tf 2 5 Td %s Tj ET" % name)
            objects[content] = _stream(b"", b"BT /F 12 Tf 72 700 Td (60 Psychic Energy) Tj ET")
            keys = b"/Type/Annot/Subtype/Widget/FT/Tx/F 4/Rect[70 720 370 740]"
            objects[field] = b"<<%s/T(n%d)/V%s/AP<</N %d 0 R>>>>" % (keys, page, name, picture)
            annotations = b"/Annots[%d 0 R]" % field
            fields += b"%d 0 R " % field
        keys = b"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources 3 0 R"
        objects[own] = b"<<%s/Contents %d 0 R%s>>" % (keys, content, annotations)
    objects[1] = b"<</Type/Catalog/Pages 2 0 R%s>>" % (b"/AcroForm<</Fields[%s]>>" % fields if fields else b"")
    objects[2] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (pages, kids)
    objects[3] = b"<</Font<</F 4 0 R>>/XObject<<%s>>>>" % shared
    objects[4] = b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    data, table = bytearray(b"%PDF-1.4\n"), b"xref\n0 1\n0000000000 65535 f \n"
    for number, body in sorted(objects.items()):
        table += b"%d 1\n%010d 00000 n \n" % (number, len(data))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return (
        bytes(data) + table + b"trailer<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF" % (max(objects) + 1, len(data))
    )
