import pytest


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a result's report, and fails the test on any console message, dialog or request."""
    page, faults = browser.new_page(), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, faults.append)
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))

    def opened(result):
        result.save_report(tmp_path / "r.html")
        page.goto((tmp_path / "r.html").as_uri())
        return page

    yield opened
    page.close()
    assert not faults
