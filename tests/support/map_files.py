"""Small Universal VTT files and pictures."""

import base64
import json
from contextlib import closing
from io import BytesIO

from PIL import Image

from asalto.events.store.files import open_log


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def picture(size=(80, 40), colour="red", mode="RGB", kind="PNG", **options):
    return saved(Image.new(mode, size, colour), kind, **options)


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def write_map(path, origin=(0, 0), size=(8, 4), image=b"", **sections):
    """Unless told otherwise, two rooms: a wall after column 4, with a closed door in row 2."""
    content = {
        "format": 0.3,
        "resolution": dict(zip(("map_origin", "map_size"), points(origin, size), strict=True)),
        "line_of_sight": [points((4, 0), (4, 1)), points((4, 2), (4, 4))],
        "portals": [{"bounds": points((4, 1), (4, 2)), "closed": True}],
        "image": base64.b64encode(image).decode(),
    }
    path.write_text(json.dumps(content | sections), encoding="utf-8")
    return path


def kept(fight_path, digest):
    """The image in a fight's file, or None."""
    with closing(open_log(fight_path)) as log:
        image = log.image(digest)
    return image and Image.open(BytesIO(image))
