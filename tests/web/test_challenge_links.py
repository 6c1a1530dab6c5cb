import pytest

from tests.challenges import code_of, resigned

pytestmark = pytest.mark.web


@pytest.mark.parametrize("page", ["calc.html", "cardpro.html"])
def test_a_link_a_reload_and_another_link_in_the_same_tab(visit, page):
    first, second = (code_of(resigned("calculation", deal), "<b>Zoë</b>") for deal in (7, 8))
    visitor = visit().open(f"{page}#{first.lower()}.")
    assert "The result to beat" in visitor.text
    visitor.page.wait_for_function("document.documentElement.textContent.includes('<b>Zoë</b>')")
    visitor.key("Enter")
    visitor.until("'H' in program.spots()")
    visitor.ask("program.session.play('H5')")
    assert visitor.reload().history == ["H5"]

    visitor.page.goto(f"{visitor.site}/{page}#{second[:-2]}")
    visitor.wait(30)
    assert "cut" in visitor.text and visitor.history == ["H5"]
    visitor.page.goto(f"{visitor.site}/{page}#{second}")
    visitor.until("'play' in program.spots()")
    assert "Deal 8" in visitor.reload().text
    visitor.page.go_back()
    visitor.page.go_back()
    visitor.wait(60)
    assert "Deal 7" in visitor.text and "Resume" in visitor.text
