"""Backups and room, in a browser."""

import pytest

from retro.store import Store
from tests.play.test_merge import all_of, backup_of, full_device
from tests.store.helpers import lose, played
from tests.test_backup import EVERYTHING, restored
from tests.web.visitor import PHONE, SITE
from tools.bench_store import filled_backup

pytestmark = pytest.mark.web
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
    if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    if (window.answer) throw new DOMException("", answer);
    window.shared = [...new Uint8Array(await files[0].arrayBuffer())];
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def restore(page, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Restore")
    chooser.value.set_files({"name": "b.zip", "mimeType": "application/zip", "buffer": data})
    page.wait_for_function("/[^.]\\.$/.test(document.querySelector('#backup p[role]').textContent)")
    return page.inner_text("#backup p[role]")


def downloaded(page, button="Back up"):
    with page.expect_download() as download:
        press(page, button)
    assert download.value.suggested_filename.startswith("retro-backup-20")
    return download.value.path().read_bytes()


def from_the_front_page(visitor, link):
    visitor.page.goto(f"{SITE}/index.html")
    visitor.page.get_by_role("link", name=link).click()
    return visitor.page


def reminder(page):
    page.goto(f"{SITE}/index.html")
    return page.inner_text("#backups span")


def test_a_desktops_backup_goes_in_and_comes_out_from_the_front_page(visit):
    page = from_the_front_page(visitor := visit(), "Restore a backup")
    assert restore(page, b"a photograph") == "This is not a backup, which is a zip file."
    assert restore(page, backup_of(full_device())) == EVERYTHING
    restored(desktop := Store.in_memory(), downloaded(page))
    assert all_of(desktop) == all_of(full_device())
    page.keyboard.press("Escape")
    page.wait_for_url("**/index.html")
    visitor.open("calc.html").use("resume")
    assert len(visitor.history) == 3 and visitor.ask("finished('calc')") == 2


@pytest.mark.parametrize(
    ("link", "spots"),
    [("calc.html?deal=7", ["menu", "options"]), ("cardpro.html?game=hi-lo&deal=7", ["settings"])],
)
def test_the_settings_offer_both_and_the_program_waits_meanwhile(visit, link, spots):
    visitor = visit().open(link)
    visitor.use(*spots, "backup")
    before = visitor.text
    visitor.key("ArrowDown", "F2", "5")
    assert visitor.text == before
    assert restore(visitor.page, backup_of(full_device())) == EVERYTHING
    assert visitor.ask("finished('calc')") == 2
    visitor.page.get_by_role("button", name="Close").dblclick()
    assert "backup" in visitor.running().spots


@pytest.mark.parametrize("answer", ["", "AbortError", "NotAllowedError"])
def test_a_phone_uses_its_share_sheet_or_else_downloads(visit, answer):
    visitor = visit(**PHONE)
    visitor.context.add_init_script(f"{SHARE_SHEET}; window.answer = {answer!r}")
    page = from_the_front_page(visitor, "Back up your games")
    press(page, "Back up")
    if answer == "NotAllowedError":
        data = downloaded(page, "Share the backup")
    else:
        press(page, "Share the backup")
        if answer:  # The player closed the sheet, and may try again.
            assert not page.evaluate("localStorage['retro-page/backup']")
            page.evaluate("answer = ''"), press(page, "Share the backup")
        data = bytes(page.wait_for_function("window.shared").json_value())
    assert restored(Store.in_memory(), data).startswith("Nothing was added")


def test_the_front_page_reminds_only_who_has_much_to_lose_and_no_recent_backup(visit):
    page, store = visit().page, Store.in_memory()
    assert reminder(page) == ""
    for deal in range(1, 31):
        lose(store, deal)
    texts = {f"retro/{key}": text for key, text in store.backend.texts.items() if "fini" in key}
    page.evaluate("texts => Object.assign(localStorage, texts)", texts)
    assert reminder(page) == "30 of your games are only in this browser."
    page.get_by_role("link", name="Back up your games").click()
    restored(desktop := Store.in_memory(), downloaded(page))
    assert (played(desktop), reminder(page)) == (30, "")


def test_twenty_thousand_games_fit_and_play_goes_on(visit, tmp_path):
    page = from_the_front_page(visitor := visit(), "Restore a backup")
    assert restore(page, filled_backup(tmp_path, 20_000)) == "Added 20,000 finished games."
    assert page.evaluate("JSON.stringify(localStorage).length") < 100_000
    visitor.open("cardpro.html?game=cribbage&deal=7")
    visitor.ask("table().play('resign') or frames(60)")
    assert visitor.ask("finished('cribbage')") == 20_000 and not visitor.ask("store.unsaved")
    results = "program.games.results('cribbage')"
    assert visitor.ask(f"{results}.played({results}.history.games[0]).turn is None")
    assert reminder(page) == ""


def test_a_record_moves_to_the_database_where_every_tab_finds_it(visit):
    a = visit().open("calc.html?deal=7")
    b = a.another_tab().open("calc.html")
    a.key("5", "q")
    a.page.wait_for_function("!Object.keys(localStorage).some(key => key.includes('finished'))")
    results = "program.games.results('calc')"
    for tab in (b, a.reload()):
        assert tab.ask(f"{results}.played({results}.history.games[0]).history") == ["H5", "resign"]


def test_a_database_that_will_not_open_is_not_taken_for_an_empty_one(visit):
    visitor = visit().open("calc.html?deal=7")
    visitor.key("5", "q")
    visitor.page.wait_for_function("localStorage['retro-page/archived'] === '1'")
    visitor.context.add_init_script("indexedDB.open = () => { throw new Error() }")
    visitor.open("calc.html?deal=8").key("5")
    assert "Cannot read games/calc" in visitor.text and visitor.history == ["H5"]
