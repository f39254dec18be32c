"""A user's picture as an SVG file of its printed size, which is what a `Figure` takes."""

import base64
import io
import math
import re
from pathlib import Path

from PIL import Image, ImageOps

from prlab.errors import InputError
from prlab.report.writers import typeset
from prlab.report.writers.measuring import TEXT_WIDTH_PT

MAX_PIXELS = 2000  # along a side: more would not show in print
DRAWING_PPI = 300
SCREEN_PPI = 120
POINTS = {"%": TEXT_WIDTH_PT / 100, "cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "": 0.75}


def save_as_svg(path: Path, width: str | None, target: Path) -> None:
    """`width` is as the text gives it, such as 50% or 6cm."""
    image, ppi = _opened(path)
    across = image.width * 72 / ppi if width is None else _points(width)
    kind, data = "jpeg" if image.format == "JPEG" else "png", io.BytesIO()
    image = ImageOps.exif_transpose(image)  # a phone stores a photo on its side
    down = across * image.height / image.width
    image.thumbnail((MAX_PIXELS, MAX_PIXELS))
    image.convert("RGB" if kind == "jpeg" else "RGBA").save(data, kind, quality=90)
    encoded = base64.b64encode(data.getvalue()).decode()
    size = f'width="{across:.2f}" height="{down:.2f}"'
    target.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {across:.2f} {down:.2f}">'
        f'<image {size} href="data:image/{kind};base64,{encoded}"/></svg>'
    )


def _opened(path: Path) -> tuple[Image.Image, float]:
    """The picture and its pixels per inch. A drawing becomes pixels too, which can run nothing."""
    try:
        if (ending := path.suffix.lower()) in (".svg", ".pdf"):
            page = f'#set page(width: auto, height: auto, margin: 0pt)\n#image("a{ending}")'
            pixels = typeset.run(page, {f"a{ending}": path}, format="png", ppi=DRAWING_PPI)
            return Image.open(io.BytesIO(pixels)), DRAWING_PPI
        image = Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP"))
        inches = image.width / max(SCREEN_PPI, float(image.info.get("dpi", (0,))[0]))
        # A phone's JPEG is far quicker to decode at a fraction of its size.
        share = MAX_PIXELS / max(image.size)
        image.draft(None, (math.ceil(share * image.width), math.ceil(share * image.height)))
        image.load()
        return image, image.width / inches
    except (OSError, RuntimeError, Image.DecompressionBombError):
        raise InputError(f"{path} cannot be read as a picture. Save it as PNG or JPEG") from None


def _points(width: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(%|cm|mm|in|pt|(?:px)?)", width)
    if not (found and float(found[1])):
        raise InputError(f"write the picture's width as 50% or 6cm, not {width}")
    return float(found[1]) * POINTS[found[2].removesuffix("px")]
