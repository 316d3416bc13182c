"""Pictures for maps and tokens, turned into the images that a fight keeps: small, upright, bare WebP."""

import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from .. import limits
from ..errors import cause_of, input_error
from .files import read_bytes, require_small

if TYPE_CHECKING:
    from PIL.Image import Image

MAP_PIXELS, TOKEN_PIXELS = 4096, 256  # along the longer side

Frame: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of what is kept, as shares of a picture. It may reach past the edges."""
WHOLE: Frame = (0, 0, 1, 1)


def read_picture(path: Path) -> bytes:
    """Or a map that holds one."""
    data = read_bytes(path, limits.PICTURE_BYTES)
    require_small(path, data, limits.PICTURE_BYTES)
    if not data:
        raise input_error("empty", path=path)
    return data


def to_image(picture: bytes, path: Path, pixels: int, frame: Frame = WHOLE) -> bytes:
    """Raises InputError, which names `path`."""
    from PIL import Image, UnidentifiedImageError  # slow to load, and most fights have no pictures

    try:
        # Pillow warns of odd metadata, and of sizes that real maps have.
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(BytesIO(picture), formats=("PNG", "JPEG", "WEBP"))  # decodes no pixel yet
            if max(opened.size) > limits.PICTURE_SIDE or opened.width * opened.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            return _webp(_in_colour(opened), pixels, frame)
    except UnidentifiedImageError as error:
        raise input_error("not-a-picture", path=path) from error
    except Image.DecompressionBombError as error:
        raise input_error(
            "many-pixels", path=path, millions=limits.PICTURE_PIXELS // 1_000_000, side=limits.PICTURE_SIDE
        ) from error
    except Exception as error:  # Pillow's decoders raise many kinds
        raise input_error("broken-picture", path=path, cause=cause_of(error)) from error


def _in_colour(picture: "Image") -> "Image":
    if picture.mode == "I;16":  # converting would clip it to white
        picture = picture.point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _webp(picture: "Image", pixels: int, frame: Frame) -> bytes:
    from PIL import ImageOps

    picture.thumbnail((pixels, pixels))  # first, since each later step copies it
    ImageOps.exif_transpose(picture, in_place=True)
    (left, top, right, bottom), (width, height) = frame, picture.size
    picture = picture.crop((left * width, top * height, right * width, bottom * height))
    picture.thumbnail((pixels, pixels))
    picture.save(webp := BytesIO(), "WEBP", method=2)  # slower methods gain little
    return webp.getvalue()
