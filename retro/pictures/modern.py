"""PNG, GIF, JPEG and BMP, through Pillow. Import this module only when one is at hand."""

import io
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms

from retro.pictures import picture
from retro.pictures.picture import TRUNCATED, BadPicture, Colour, Picture, Size
from retro.support.steps import Steps

MAX_MEGAPIXELS = 64
MAX_JPEG_MEGAPIXELS = 210  # a JPEG can be decoded at an eighth of its size
_DECODER = ThreadPoolExecutor(1)
_USUAL_GAMMA = 1 / 2.2  # what programs write for a plain sRGB picture
_DETAIL = 8  # source pixels kept for each side of a wanted pixel
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read(data: bytes, kind: str, wanted: Size) -> Steps[Picture]:
    """Pillow decodes in one call, so it runs in a thread while this tells how far it has read."""
    file = io.BytesIO(data)
    job = _DECODER.submit(_read, file, kind, wanted)
    while not wait([job], timeout=0.005).done:
        yield min(0.99, file.tell() / len(data))
    return job.result()


def _read(file: io.BytesIO, kind: str, wanted: Size) -> Picture:
    """Upright, on white, and if it is large, already cropped and shrunk towards a wanted size."""
    own_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None  # check_size replaces it
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _decoded(Image.open(file, formats=[kind]), wanted)
    except BadPicture:
        raise
    except MemoryError:
        raise BadPicture("there is not enough memory for this picture") from None
    except Exception as error:  # Pillow's decoders raise many kinds on damaged input
        cut_short = "truncated" in str(error).lower()
        cause = TRUNCATED if cut_short else f"the {kind} is damaged or truncated"
        raise BadPicture(cause) from None
    finally:
        Image.MAX_IMAGE_PIXELS = own_limit
    pixels, stride = image.tobytes(), 3 * image.width
    return Picture(*image.size, [pixels[at : at + stride] for at in range(0, len(pixels), stride)])


def _decoded(image: Image.Image, wanted: Size) -> Image.Image:
    is_jpeg = image.format in ("JPEG", "MPO")
    picture.check_size(*image.size, MAX_JPEG_MEGAPIXELS if is_jpeg else MAX_MEGAPIXELS)
    width, height = (_DETAIL * side for side in wanted)
    image.draft(None, (max(width, height),) * 2)
    image.load()
    orientation = _orientation(image)
    if orientation >= 5:  # it lies on its side
        width, height = height, width
    image = _on_white(_in_srgb(image))
    if image.width > width or image.height > height:
        box = picture.central_box(*image.size, width / height)
        image = image.resize((width, height), Image.Resampling.BOX, box)
    return image.transpose(_TURNS[orientation]) if orientation in _TURNS else image


def _orientation(image: Image.Image) -> int:
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except Exception:  # a camera's damaged notes are no reason to refuse its picture
        return 1
    return orientation if isinstance(orientation, int) and orientation in _TURNS else 1


def _in_srgb(image: Image.Image) -> Image.Image:
    """As a browser shows it: by its colour profile, or else by its gamma."""
    profile, gamma = image.info.get("icc_profile"), image.info.get("gamma", 0)
    has_gamma = gamma > 0 and "srgb" not in image.info and abs(gamma - _USUAL_GAMMA) > 0.005
    if image.mode.startswith("I"):  # sixteen-bit grey, which convert() would clip to white
        clear = image.info.get("transparency")
        greys = [255 if level == clear else level >> 8 for level in range(65536)]
        image = image.convert("I").point(greys, "L")
        image.info.pop("transparency", None)
    if not (profile or has_gamma):
        return image
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    image = image.convert({"L": "L", "LA": "L", "1": "L", "CMYK": "CMYK"}.get(image.mode, "RGB"))
    if profile:
        with suppress(ImageCms.PyCMSError):  # a damaged profile is no reason to refuse a picture
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")  # type: ignore[assignment]
    else:
        image = image.point(lambda level: round(255 * _encoded((level / 255) ** (1 / gamma))))
    image.info.pop("transparency", None)
    if alpha:
        image = image.convert("RGB")
        image.putalpha(alpha)
    return image


def _encoded(light: float) -> float:
    """The sRGB level, from 0 to 1, that gives this much light."""
    return 12.92 * light if light < 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


def _on_white(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def write_png(indices: bytes, size: Size, palette: Sequence[Colour]) -> bytes:
    image = Image.frombytes("P", size, indices)
    image.putpalette(b"".join(map(bytes, palette)))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
