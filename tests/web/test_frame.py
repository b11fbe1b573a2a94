"""What every page has."""

from tests.web.visiting import visit


def test_the_language_can_be_switched_and_holds_for_a_second_tab(page, bench):
    page.get_by_role("button", name="Türkçe").click()
    second = page.context.new_page()
    second.goto(bench.address)

    assert page.url == bench.address
    assert second.get_attribute("html", "lang") == "tr"


def test_an_unknown_page_says_so(page, bench):
    response = page.goto(bench.address + "nowhere")

    assert response.status == 404
    assert page.get_by_role("alert").inner_text() == "There is no such page."


def test_the_commands_speak_the_language_of_the_page(bench):
    table = visit(f"{bench.address}examples/loans", b"").address
    assert visit(table).command == "terazi describe loans.csv"
    visit(f"{bench.address}language", b"language=tr")
    assert visit(table).command == "terazi describe loans.csv --lang tr"
    assert visit(f"{table}/question").command.endswith(" --lang tr")
