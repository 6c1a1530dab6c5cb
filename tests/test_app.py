"""The one-file executable, away from the checkout and from Python."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from retro.commands.chooser import Chooser
from retro.hosts.script import Driver
from tests.commands import DATA, ROOT


@pytest.mark.parametrize(
    ("script", "chosen"),
    [
        ("key RETURN", "calc"),
        ("key DOWN,key RETURN", "cardpro"),
        ("click cardpro", "cardpro"),
        ("key ESC", None),
    ],
)
def test_the_menu_of_programs(script, chosen):
    Driver(menu := Chooser()).run(script.split(","))
    assert (menu.finished, menu.chosen) == (True, chosen)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's data folder and Xvfb")
def test_it_is_built_and_runs_from_another_folder(tmp_path):
    from tests.test_window import eventually
    from tools.terminal_player import TerminalPlayer

    subprocess.run([sys.executable, "-m", "tools.build_app", tmp_path], cwd=ROOT, check=True)
    app = tmp_path / "retro"
    env = {"HOME": str(tmp_path), "PATH": "", "SDL_AUDIODRIVER": "dummy"}

    def run(*arguments, script=""):
        options = {"input": script, "capture_output": True, "text": True}
        return subprocess.run([app, *arguments], cwd=tmp_path, env=env, **options)

    script = (DATA / "scripts" / "calc-win.txt").read_text()
    assert run("calc", "--deal", "1992", "--script", "-", script=script).returncode == 0
    assert (tmp_path / ".local/share/retro-cards/games/calc/finished/000001.txt").exists()
    assert "1992,won,300" in run("stats", "--csv").stdout
    seen = run(
        "cardpro", "cribbage", "--daily", "--script", "-", script="wait 600\nshot s.png\nlook"
    )
    assert "Your turn" in " ".join(json.loads(seen.stdout)["text"])
    assert run("back", "import", "s.png").returncode == 0
    assert run("solve", "calculation", "--deal", "1").stdout.startswith("# winnable")
    assert run("web").returncode == 2
    with TerminalPlayer("calc", "--terminal", start=[app]) as player:
        player.shows("Press any key").type("\x03").process.wait(60)

    def xdotool(*words):
        command = [shutil.which("xdotool"), *words]
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout.split()

    command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1024x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        env["DISPLAY"] = f":{int(server.stdout.readline())}"
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        clicked = subprocess.Popen([app], cwd=tmp_path, env=env, start_new_session=True, **nowhere)
        try:
            eventually(lambda: xdotool("search", "--onlyvisible", "--name", "Card Room"))
            keys = "mousemove", "500", "380", "sleep", "1", "key", "2"
            eventually(lambda: xdotool(*keys, "search", "--name", "Card Pro 2"))
        finally:
            os.killpg(clicked.pid, 15)
            clicked.wait()
            server.terminate()
