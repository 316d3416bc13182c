"""The monsters in a compendium of Fight Club 5 and Game Master 5."""

import re
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ... import limits
from ...content.syntax import syntax_cause
from ...errors import input_error
from ...rules.fields import SIZES
from ..attacks import attacks_in
from ..raw import RawRoster
from .file import RosterFile
from .objects import Creature, prose_of, tabulate

_XML = re.compile(r"\s*(<\?xml|<!DOCTYPE|(<!--.*?-->\s*)?<compendium\b)", re.DOTALL)
_SIZES = {size[0].upper(): size for size in SIZES}
_HEADERS = {"save": "saves", "skill": "skills"}


def read(file: RosterFile) -> RawRoster | None:
    if not _XML.match(file.text):
        return None
    root = _parsed(file)
    if root.tag != "compendium" or root.find("monster") is None:
        raise file.seems("xml")
    return tabulate(map(_creature, root.iterfind("monster")), file.path)


def _parsed(file: RosterFile) -> Element:
    """Not with `fromstring`, which copies a namespace into each of its tags, however long it is."""

    def refuse(*_: object) -> NoReturn:
        raise input_error("xml-entities", path=file.path)

    if file.text.count("<") + file.text.count("=") > limits.XML_TAGS:
        raise input_error("large-xml", path=file.path, limit=limits.XML_TAGS)
    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.SkippedEntityHandler = refuse
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(file.text.lstrip(), True)
    except expat.ExpatError as error:
        raise input_error("syntax", path=file.path, format="XML", cause=syntax_cause(error)) from error
    return tree.close()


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
