from string import printable
from urllib.parse import quote

import pytest
from hypothesis import given, settings as limits, strategies as st

from retro.commands.export import start
from retro.commands.export.links import Link, read_link
from retro.hosts.script import Driver
from retro.play import settings
from retro.store import Store
from retro.store.backends.base import Memory
from tests.store.helpers import tally

ALL = ("game", "deal", "speed", "mono")


def text_of(program):
    driver = Driver(program)
    driver.wait(40)
    return " ".join(" ".join(driver.look()["text"]).split())


@pytest.mark.parametrize(
    ("query", "link"),
    [
        ("", Link()),
        ("?game=cribbage&deal=1992&speed=modern", Link("cribbage", 1992, "modern")),
        ("?deal=7&mono", Link(deal=7, mono=True)),
        ("?Game=Hi-Lo&SPEED=020", Link("hi-lo", speed="020")),
        ("?deal=1%2C000%20&mono=no", Link(deal=1000, mono=False)),
        ("?deal=1&deal=999999999", Link(deal=999_999_999)),
        ("?&&utm_source=mail&notice=hello&deal=7&=", Link(deal=7)),
    ],
)
def test_a_link_is_read(query, link):
    assert read_link(query, *ALL) == link


@pytest.mark.parametrize(
    "bad",
    [
        *("game=", "game=chess", "game=../cli", "game=%ff%00", "mono=perhaps"),
        *("deal", "deal=0", "deal=-7", "deal=1e3", "deal=1000000000", "deal=%D9%A7"),
        pytest.param("deal=" + "9" * 5000, id="deal=99999..."),
        *("speed=030.toml", "speed=resources/profiles/030.toml", "speed=30"),
    ],
)
def test_one_bad_value_sets_the_whole_link_aside(bad):
    link = read_link(f"?game=whist&deal=7&{bad}&speed=modern", *ALL)
    assert f"its {bad.partition('=')[0]} must be" in link.notice
    assert link._replace(notice="") == Link()


@limits(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(ALL), st.text(printable + "é♠"))
def test_a_notice_does_not_depend_on_the_bad_value(name, value):
    notice = read_link(f"{name}={quote(value)}", *ALL).notice
    assert notice in ("", read_link(f"{name}=!", *ALL).notice)


def test_a_link_opens_its_game_and_changes_no_setting():
    store = Store(backend := Memory())
    program = start.cardpro(store, "?game=cribbage&deal=1992&speed=modern&mono=junk")
    assert (program.screen.match.game, program.screen.match.deal) == ("cribbage", 1992)
    assert program.pace.profile.key == "modern"
    assert settings.SPEED.get(Store(backend)) == "030"

    calc = start.calc(store, "?deal=7&mono&game=junk")
    assert calc.screen.attempt.match.deal == 7
    assert calc.options["mono"]
    assert not start.calc(Store(backend)).options["mono"]


@pytest.mark.parametrize(("make", "spot"), [(start.calc, "any-key"), (start.cardpro, "start")])
def test_a_bad_link_gets_a_notice_and_the_normal_start(make, spot):
    program = make(Store.in_memory(), "?game=whist&deal=seven")
    assert "its deal must be a number from 1 to 999,999,999." in text_of(program)
    assert spot in program.spots()


@pytest.mark.parametrize("make", [start.calc, start.cardpro])
@pytest.mark.parametrize("lines", [[], ["key 5"], ["key 5", "key 6"]])
def test_a_reload_brings_back_the_tabs_own_game_whatever_the_link(make, lines):
    backend, query = Memory(), "?game=calculation&deal=1992"
    program = make(Store(backend), query)
    ask = "key F9" if make is start.calc else "key G"
    Driver(program).run(["key 5", ask, "key 7", "key RETURN", "wait 40", *lines])
    saves = set(backend.texts)
    Driver(make(Store(backend), "?game=calculation&deal=3")).run(["key 8"])  # another tab
    again = make(Store(backend), query, program.bookmark())
    assert (again.session.match.deal, len(again.session.match.history)) == (7, len(lines))
    again.close()
    assert len([key for key in set(backend.texts) - saves if "/saved/" in key]) == 1


@pytest.mark.parametrize("make", [start.calc, start.cardpro])
def test_a_reload_keeps_the_ending_on_show_and_counts_nothing_twice(make):
    backend = Memory()
    program = make(Store(backend), "?game=calculation&deal=1992")
    Driver(program).run(["key 5"] * 48 + ["wait 60"])
    again = make(Store(backend), "", program.bookmark())
    assert ("Dead end" if make is start.calc else "No more moves") in text_of(again)
    assert "Not in the statistics" not in text_of(again)
    assert tally(again.store, again.session.category).played == 1


@pytest.mark.parametrize("bookmark", ["", "7", "[1, 2]", '[["calc", "", "", null], {}]'])
def test_a_damaged_bookmark_gives_way_to_the_link(bookmark):
    assert start.calc(Store.in_memory(), "?deal=7", bookmark).session.match.deal == 7
