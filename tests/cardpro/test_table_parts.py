"""The parts of a table, each without the others."""

from types import SimpleNamespace

from retro.bots.thinking import run_to_end
from retro.cardpro.graphics import palette
from retro.cardpro.graphics.pen import Pen
from retro.cardpro.table.coach import Coach
from retro.cardpro.table.console import Console, Ending, Status
from retro.cardpro.table.flow import FlowRunner, pause
from retro.cardpro.table.parts import Autoplay, Feedback, Parts
from retro.hosts.images import IMAGES
from retro.machines.amiga import Amiga
from retro.match import Match
from retro.store import Store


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


def coached(autoplay):
    table = SimpleNamespace(
        gives_hints=True,
        allows_undo=False,
        deselect=lambda: None,
        describe=lambda view, move: f"say {move}",
        show_hint=lambda move: [move],
        prepare_move=lambda move: pause(0),
    )
    session, stage = Store.in_memory().start("hi-lo", Match("hi-lo", 1)), SimpleNamespace()
    stage.wait = lambda frames=0: pause(frames)
    parts = Parts(None, session, stage, FlowRunner(lambda: pause(0)), Feedback(), autoplay)
    return parts, Coach(parts, table, lambda spot: None)


def test_a_hint_marks_the_game_and_lights_its_spot():
    parts, coach = coached(Autoplay())
    coach.buttons()[0].action()
    while parts.flows.running:
        parts.flows.step()
    assert parts.feedback.message == "Say lower: unseen: 20 higher, 28 lower"
    assert (parts.feedback.hinted, parts.session.assisted) == (["lower"], True)


def test_the_coach_plays_a_record_and_then_hands_over():
    _, coach = coached(Autoplay(["higher", "lower"]))
    assert [run_to_end(coach.next_move()) for _ in range(3)] == ["higher", "lower", None]
