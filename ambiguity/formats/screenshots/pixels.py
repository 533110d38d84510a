"""Decoding an image, within a limit."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ambiguity.support.errors import InputError

MAX_PIXELS = 40_000_000
"""An 8K screen has 33 million."""

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_TOO_LARGE = f"the image is beyond the limit of {MAX_PIXELS:,} pixels: crop it to the board"


def decode(data: bytes) -> Image.Image:
    """Return the image upright and in RGB, with white behind whatever is transparent."""
    try:
        # Pillow warns of sizes that we refuse anyway, and of metadata that we do not use.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:  # Only the header has been read so far.
                raise Image.DecompressionBombError
            if image.format == "MPO" or not getattr(image, "is_animated", False):
                return _opaque(_in_8_bits(ImageOps.exif_transpose(image)))
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("the image is damaged: its header cannot be read") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"the image is damaged: {error}") from None
    raise InputError("the image has several frames: save the one to be read")


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow scales 16-bit colours down, but would clip 16-bit greys to white."""
    if not image.mode.startswith("I"):
        return image
    return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    layer, white = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    white.paste(layer, mask=layer)
    return white
