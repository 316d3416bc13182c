"""A plain picture as a whole map."""

from io import BytesIO
from pathlib import Path

from .. import limits
from ..errors import input_error
from .pictures import MAP_PIXELS, read_picture, to_image
from .universal_vtt import MapFile


def read_picture_map(path: Path, width: int) -> MapFile:
    """Open ground, so many cells across and as many down as keep the picture's shape. Raises InputError."""
    from PIL import Image  # slow to load

    image = to_image(read_picture(path), path, MAP_PIXELS)
    across, down = Image.open(BytesIO(image)).size
    height = max(1, round(width * down / across))
    if width < 1 or max(width, height) > limits.MAP_SIDE:
        raise input_error("map-size", path=path, width=width, height=height, limit=limits.MAP_SIDE)
    return MapFile(width, height, (), (), image)
