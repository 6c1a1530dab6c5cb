"""The double may stand in for Pyxel only while both have what the host uses. Needs no browser."""

import ast
import inspect
import random
import subprocess
import sys
from pathlib import Path

import pytest
import pyxel

from retro.hosts import audio, controls, images, window
from retro.machines.images import Image
from tests.web.double import pyxel as double

STUBS = ast.parse(Path(pyxel.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))


def declared(body):
    """What the real engine's stubs declare, by name. Some of it exists only after init."""
    return {
        node.target.id if isinstance(node, ast.AnnAssign) else node.name: node
        for node in body
        if isinstance(node, ast.AnnAssign | ast.FunctionDef | ast.ClassDef)
    }


def public(thing):
    return {name for name in vars(thing) if not name.startswith(("_", "rig_"))}


def test_the_host_uses_only_what_both_engines_have():
    used = {
        node.attr
        for module in (audio, controls, images, window)
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "pyxel"
    }
    assert used <= declared(STUBS.body).keys()
    assert {name for name in used if not name.isupper()} <= public(double)


def test_the_machines_ask_of_an_image_only_what_both_engines_have():
    assert public(Image) <= public(double.Image) <= public(pyxel.Image)


@pytest.mark.parametrize("owner", [None, "Image", "Sound"])
def test_the_double_takes_no_argument_that_the_real_engine_lacks(owner):
    real = declared(declared(STUBS.body)[owner].body if owner else STUBS.body)
    ours = getattr(double, owner) if owner else double
    functions = {name: getattr(ours, name) for name in public(ours)}
    calls = [name for name, f in functions.items() if inspect.getmodule(f) is double]
    calls = [name for name in calls if inspect.isfunction(functions[name])]
    assert calls
    for name in calls:
        taken = list(inspect.signature(getattr(ours, name)).parameters)
        offered = [argument.arg for argument in real[name].args.args + real[name].args.kwonlyargs]
        assert taken == [argument for argument in offered if argument in taken], name


def scribble(image_class, seed):
    rng = random.Random(seed)
    source, target = image_class(12, 9), image_class(16, 11)
    source.set(0, 0, ["".join(rng.choices("0123456789abcdef", k=12)) for _ in range(9)])
    for _ in range(12):
        x, y, u, v = (rng.randint(-6, 14) for _ in range(4))
        w, h, colour = rng.randint(0, 20), rng.randint(0, 14), rng.randrange(255)
        match rng.randrange(12):
            case 0:
                target.cls(colour % 16)
            case 1:
                target.pal()
            case 2 | 3 | 4:
                target.pal(rng.randrange(16), colour)
            case 5 | 6:
                target.rect(x, y, w, h, colour % 16)
            case _:
                target.blt(x, y, source, u, v, w, h, *rng.choice([(), (0,), (5,)]))
    return target


def test_the_double_draws_as_the_real_engine_does():
    for seed in range(500):
        assert scribble(double.Image, seed).rig_pixels == bytes(
            scribble(pyxel.Image, seed).data_ptr()
        )


SAME_INPUT = """
import random, pyxel
from tests.web.double import pyxel as double
vars(double).update({name: value for name, value in vars(pyxel).items() if name.isupper()})
pyxel.init(64, 64, fps=10_000, headless=True)
double.init(64, 64)
double.rig_update = double.rig_draw = lambda: None
rng, keys = random.Random(1), dict.fromkeys((pyxel.KEY_A, pyxel.KEY_5, pyxel.MOUSE_BUTTON_LEFT))
for frame in range(300):
    for key in rng.choices(list(keys), k=rng.randrange(4)):
        if not (pyxel.btnp(key) and pyxel.btnr(key)):
            keys[key] = not keys[key]
            pyxel.set_btn(key, keys[key]), double.set_btn(key, keys[key])
    real, ours = (
        [list(each.input_keys), *((each.btn(k), each.btnp(k), each.btnr(k)) for k in keys)]
        for each in (pyxel, double)
    )
    assert real == ours, (frame, real, ours)
    pyxel.flip(), double.rig_frames(1)
print("alike")
"""


def test_the_double_reports_presses_as_the_real_engine_does():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", SAME_INPUT], cwd=root, capture_output=True)
    assert b"alike" in done.stdout, done.stderr
