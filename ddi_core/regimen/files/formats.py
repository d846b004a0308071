"""Telling a file's format from its content, since names and suffixes mislead."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from charset_normalizer import from_bytes

from ddi_core.errors import InputError
from ddi_core.regimen.files.delimited import read_delimited
from ddi_core.regimen.files.fhir import read_json
from ddi_core.regimen.files.orders import Order
from ddi_core.regimen.lines import LineReader

SNIFFED = 1_000_000  # bytes
ADVICE = "Save the list as text, CSV, xlsx or FHIR JSON."
UNSUPPORTED = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc) or has a password",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# The likeliest first. Left to itself, the detector can take a short list with one "µg" for Chinese.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1", "utf_16_le", "utf_16_be"]
NON_ASCII = bytes(range(128, 256))
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
# "[x] warfarin" is a list, and FHIR behind a stray line is still FHIR.
JSON = re.compile(r'^\s*(\{\s*["}]|\[\s*[\[{"]|\[\]\s*$)|"resourceType"\s*:')
MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|\w+ xmlns)", re.IGNORECASE)


def read_orders(reader: LineReader, stream: BinaryIO, max_unpacked: int) -> Iterator[Order]:
    """The orders of a seekable stream, lazily where the format allows."""
    head = stream.read(SNIFFED)
    stream.seek(0)
    if head.startswith(b"PK\x03\x04"):
        from ddi_core.regimen.files.workbook import read_workbook

        yield from read_workbook(reader, stream, max_unpacked)
        return
    encoding, start = _decoded(head)
    # Escaped, not replaced: two patients whose names differ in an undecodable byte must stay two.
    with io.TextIOWrapper(stream, encoding, "backslashreplace") as text:
        yield from read_json(text) if JSON.search(start) else read_delimited(reader, text)


def _decoded(head: bytes) -> tuple[str, str]:
    """The encoding and text of a file's start, if it is a kind of text that can be read."""
    for signature, kind in UNSUPPORTED.items():
        if head.startswith(signature):
            raise InputError(f"The file is {kind}. {ADVICE}")
    # A longer file's sample must not end in the middle of a character.
    sample = head.rstrip(NON_ASCII) if len(head) == SNIFFED else head
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    start = str(match or "")
    if match is None or len(CONTROL.findall(start)) > len(start) / 100:
        raise InputError(f"The file is not text. {ADVICE}")
    if not start.strip("\0 \t\r\n"):
        raise InputError("The file is empty.")
    if MARKUP.match(start):
        raise InputError(f"The file is XML or HTML. {ADVICE}")
    return match.encoding.replace("utf_8", "utf_8_sig"), start
