"""The paint program in plain words. Its tools are named, but its picture is not described."""

from retro.cardpro.paint import status
from retro.cardpro.paint.brush import Brush
from retro.cardpro.paint.document import Document
from retro.cardpro.paint.toolbox import colour_name
from retro.machines.reading import Section

_NEEDS_SIGHT = "Painting needs sight, because the picture is not described. No game depends on it."
_LABELS = {
    "canvas": ("Picture", "Canvas"),
    "mirror-x": ("Tools", "Mirror left and right"),
    "mirror-y": ("Tools", "Mirror top and bottom"),
    "clear": ("Tools", "Clear the picture"),
    "swap": ("Colours", "Swap the two colours"),
}


def brush_words(brush: Brush) -> list[str]:
    return [
        f"Tool: {status.caption(brush.tool).title}.",
        f"Foreground: {colour_name(brush.foreground)}.",
        f"Background: {colour_name(brush.background)}.",
        f"Mirror left and right: {'on' if brush.mirrors.x else 'off'}.",
        f"Mirror top and bottom: {'on' if brush.mirrors.y else 'off'}.",
    ]


def sections(brush: Brush, document: Document) -> list[Section]:
    unsaved = ["The picture is not saved as your back yet."] if document.worth_saving else []
    return [Section("Now", [_NEEDS_SIGHT, *unsaved]), Section("Brush", brush_words(brush))]


def label(name: str) -> tuple[str, str]:
    """The group and words of a spot that shows only a picture."""
    if name.startswith("colour-"):
        return "Colours", colour_name(int(name.removeprefix("colour-")))
    return _LABELS.get(name) or ("Tools", status.caption(name).title)
