"""The monsters in a compendium of Fight Club 5 and Game Master 5."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from ... import limits
from ...errors import input_error
from ...rules.fields import SIZES
from ..attacks import attacks_in
from ..raw import RawRoster
from .file import RosterFile
from .objects import Creature, prose_of, tabulate

_XML = re.compile(r"\s*(<\?xml|<!DOCTYPE|(<!--.*?-->\s*)?<compendium\b)", re.DOTALL)
_SIZES = {size[0].upper(): size for size in SIZES}
_HEADERS = {"save": "saves", "skill": "skills", "resist": "resistances"}


def read(file: RosterFile) -> RawRoster | None:
    if not _XML.match(file.text):
        return None
    root = _parsed(file)
    if root.tag != "compendium" or root.find("monster") is None:
        raise file.seems("xml")
    return tabulate(map(_creature, root.iterfind("monster")), file.path)


def _parsed(file: RosterFile) -> Element:
    if "<!ENTITY" in file.text or "<!ATTLIST" in file.text:  # the two ways in which XML can unpack
        raise input_error("xml-entities", path=file.path)
    if file.text.count("<") > limits.XML_TAGS:
        raise input_error("large-xml", path=file.path, limit=limits.XML_TAGS)
    try:
        return fromstring(file.text.lstrip())
    except ParseError as error:
        raise input_error("syntax", path=file.path, format="XML", cause=error) from error


def _creature(monster: Element) -> Creature:
    fields: dict[str, list[Any]] = {}
    for part in monster:
        text = part.text or ""
        value: object = _SIZES.get(text.strip(), text) if part.tag == "size" else text
        if len(part):  # a trait or an action
            paragraphs = (each.text or "" for each in part.iterfind("text"))
            value = {"name": part.findtext("name"), "text": " ".join(paragraphs)}
        fields.setdefault(_HEADERS.get(part.tag, part.tag), []).append(value)
    return Creature(fields, *attacks_in(prose_of(fields.get("action"))))
