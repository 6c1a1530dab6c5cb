"""Installed outside the checkout, both programs run with their resources."""

import json
import os
import subprocess
import sys

import pytest

from tests.commands import ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd, stdin=""):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs(source, tmp_path):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    pip, retro = tmp_path / "env/bin/pip", tmp_path / "env/bin/retro"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", ROOT, cwd=tmp_path)
        run(pip, "install", *tmp_path.glob("retro_cards-*.whl"), cwd=tmp_path)
    else:
        run(pip, "install", f"git+{ROOT.as_uri()}", cwd=tmp_path)

    def text_after(script, *arguments):
        seen = run(retro, *arguments, "--script", "-", cwd=tmp_path, stdin=f"{script}\nlook")
        return " ".join(json.loads(seen)["text"])

    assert "1992" in text_after("key 5", "calc", "--deal", "1992")
    assert "assisted" in text_after("click hint\nwait 99", "cardpro", "calculation", "--deal", "1")
    assert "Your turn" in text_after("wait 600", "cardpro", "cribbage", "--deal", "1")
    run(retro, "web", "site", cwd=tmp_path)
    assert (tmp_path / "site/cardpro.html").stat().st_size < 1_000_000
