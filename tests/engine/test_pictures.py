"""Pictures for maps and tokens, and how they travel."""

import sqlite3
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from asalto.engine import Encounter, InputError, Refused
from support import asalto
from support.map_files import kept, picture, saved

FIGHT = Path("f.asalto")
SCENARIO = """
rules = "encuentros"
mapa = {size = [8, 4], imagen = "orc.png"}
combatants = [{name = "Orc", hp = 9, count = 2, imagen = "orc.png"}, {name = "Ana", side = "pcs", hp = 9}]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.toml").write_text(SCENARIO)
    Path("orc.png").write_bytes(picture())


def images_of(data):
    """As the map's and as a token's."""
    Path("orc.png").write_bytes(data)
    with Encounter.create("s.toml", FIGHT) as fight:
        return kept(FIGHT, fight.state.image), kept(FIGHT, fight.state.combatants["Orc 2"].image)


def claiming(width, height):
    """A PNG whose header says that it is so large."""
    data, header = picture(), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_kept_as_webp_and_scaled_down(kind):
    images = images_of(picture((5120, 80), kind=kind))
    assert [(image.format, image.size) for image in images] == [("WEBP", (4096, 64)), ("WEBP", (256, 4))]


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif, photo = Image.Exif(), Image.new("RGB", (80, 40), "white")
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Ana"})
    photo.paste("black", (0, 0, 40, 40))
    _, token = images_of(saved(photo, "JPEG", exif=exif, xmp=b"<Ana/>", icc_profile=b"Ana"))
    assert token.size == (40, 80) and token.getpixel((20, 10))[0] < 10 < 245 < token.getpixel((20, 70))[0]
    assert not {"exif", "xmp", "icc_profile"} & token.info.keys()


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (picture(mode="RGBA", colour=(0, 0, 255, 100)), (0, 0, 255, 100)),
        (picture(mode="LA", colour=(50, 100)), (50, 50, 50, 100)),
        (picture(mode="P", colour=0, transparency=0), (0, 0, 0, 0)),
        (picture(mode="I;16", colour=32768), (128, 128, 128, 255)),
        (picture(mode="CMYK", colour=(0, 255, 255, 0), kind="JPEG"), (255, 0, 0, 255)),
    ],
    ids=["RGBA", "LA", "palette", "16-bit", "CMYK"],
)
def test_colour_and_transparency_are_kept(data, expected):
    assert images_of(data)[1].convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no PNG, JPEG or WebP"),
        (picture(kind="GIF"), "no PNG, JPEG or WebP"),
        (picture()[:60], "cannot be decoded"),
        (claiming(13_100, 13_100), "170 million pixels"),
        (claiming(30_000, 30_000), "170 million pixels"),
        (claiming(1, 40_000), "along a side"),
    ],
    ids=["svg", "gif", "cut-short", "large", "bomb", "thin"],
)
def test_what_is_no_picture_or_too_large_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"(?s)mapa\.imagen: .*{cause}.*Orc]\.imagen: .*{cause}"):
        images_of(data)
    assert not FIGHT.exists()


@pytest.mark.parametrize("roster", [[], ["--roster", "s.toml"]])
def test_a_later_arrival_has_the_picture_of_its_group(roster):
    assert asalto("play", FIGHT, "--scenario", "s.toml", *roster, stdin="add Orc\nadd Imp").status == 0
    with Encounter.open(FIGHT) as fight:
        images = {name: its.image for name, its in fight.state.combatants.items()}
    assert images["Imp"] is None and images["Orc 3"] == images["Orc 1"] is not None


@pytest.mark.parametrize(
    "line",
    [
        "add Imp image orc.png",
        "add Imp image x",
        'add Imp Image "orc.png"',
        "add Imp hp 5 image orc.png",
        "add Orc image orc.png",
        "añadir Imp imagen orc.png",
        "set Ana image orc.png",
    ],
)
def test_no_line_reads_a_picture(line):
    with pytest.raises(Refused, match="A line reads no file"):
        Encounter.create("s.toml").do(line)


@pytest.mark.parametrize("name", ["Mirror Image", "mirror image", "Mirror Image Two", "Image"])
def test_the_word_may_still_be_part_of_a_name(name):
    fight = Encounter.create("s.toml")
    fight.do(f"add {name} hp 1")
    assert fight.state.combatants[name].hp == 1


def test_images_travel_with_a_backup_and_an_export_plays_without_them():
    with Encounter.create("s.toml", FIGHT) as fight:
        digest = fight.state.image
    asalto("backup", FIGHT, "copy.asalto")
    Path("f.jsonl").write_text(asalto("export", FIGHT).out, encoding="utf-8")
    asalto("import", "f.jsonl", "bare.asalto")
    assert (kept(Path("copy.asalto"), digest).size, kept(Path("bare.asalto"), digest)) == ((80, 40), None)
    assert asalto("play", "bare.asalto", stdin="start").status == asalto("audit", "bare.asalto").status == 0


def test_a_fight_without_pictures_has_no_table_for_them():
    Encounter.create({"rules": "generic"}, FIGHT).close()
    assert kept(FIGHT, "0" * 64) is None
    with closing(sqlite3.connect(FIGHT)) as file:
        assert not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'images'").fetchall()


def test_a_simulation_reads_no_picture():
    Path("orc.png").unlink()
    assert asalto("simulate", "s.toml", "--runs", 2, "--jobs", 1, "--max-rounds", 1).status == 0
