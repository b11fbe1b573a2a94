"""What every page has."""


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
