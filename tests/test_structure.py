"""What the import contracts cannot check."""

import json
import subprocess
import sys

import pyxel

from retro.hosts.script import key_names
from retro.machines.events import PAD_BUTTONS
from tests.commands import DATA, ROOT

WITHOUT_PYXEL = (
    "import sys; sys.modules['pyxel'] = None; from retro.commands.main import main; main()"
)


def test_calc_is_won_and_pictured_with_pyxel_absent(tmp_path):
    script = (DATA / "scripts" / "calc-win.txt").read_text() + f"\nshot {tmp_path}/won.png\nlook"
    command = [sys.executable, "-c", WITHOUT_PYXEL, "calc", "--deal", "1992", "--script", "-"]
    output = subprocess.check_output(command, input=script, text=True, cwd=ROOT)
    assert "You win" in " ".join(json.loads(output.splitlines()[-1])["text"])
    assert (tmp_path / "won.png").exists()


def test_a_script_knows_the_keys_that_pyxel_names():
    assert key_names() == {n[4:] for n in dir(pyxel) if n.startswith("KEY_")} | set(PAD_BUTTONS)
