"""The parts of a table, each without the others."""

from retro.bots import choose
from retro.cardpro.graphics import palette
from retro.cardpro.graphics.pen import Pen
from retro.cardpro.table.console import Console, Ending, Status
from retro.cardpro.table.flow import FlowRunner, pause
from retro.hosts.images import IMAGES
from retro.machines.amiga import Amiga
from tools.player import Player


def test_a_flow_locks_input_until_it_and_its_sequel_are_done():
    flows = FlowRunner(then=lambda: pause(2))
    flows.start(pause(3))
    locked = []
    for _ in range(6):
        locked.append(flows.input_locked)
        flows.step()
    assert locked == [True] * 5 + [False]


def test_the_console_shows_its_lines_or_else_the_ending():
    def written(ending):
        pen = Pen(Amiga(IMAGES, palette.COLOURS))
        Console().draw(pen, Status("Game", "note", [("Your turn", palette.WHITE)], 0, ending))
        return pen.written

    assert written(None) == ["Game", "note", "Your turn"]
    assert written(Ending("You win!", "By 3.")) == ["Game", "note", "You win!", "By 3."]


def test_a_hint_marks_the_game_and_lights_its_spot():
    player = Player("twenty-ones", 1)
    player.use("hint")
    player.ready()
    move = choose("twenty-ones", player.match.view())
    assert (player.table.feedback.hinted, player.table.session.assisted) == ([move], True)
