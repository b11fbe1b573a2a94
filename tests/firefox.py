"""A stock Firefox through Marionette, since Playwright drives only a build of its own.

The methods have the names of Playwright's, so that one test can run in both browsers.
"""

import base64

from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

PREFERENCES = {
    "intl.accept_languages": "de",  # a reader whose browser is in neither of our languages
    "network.dns.disabled": True,  # so that Firefox's own services stay off the network
}


class Firefox:
    def __init__(self, path, folder):
        self.driver = Marionette(
            bin=path,
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=PREFERENCES,
            workspace=str(folder),
            gecko_log=str(folder / "gecko.log"),
        )
        self.driver.start_session()
        self.driver.timeout.implicit = 60

    def close(self):
        self.driver.cleanup()

    def _find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    @property
    def url(self):
        return self.driver.get_url()

    def goto(self, address):
        self.driver.navigate(address)

    def go_back(self):
        self.driver.go_back()

    def reload(self):
        self.driver.refresh()

    def click(self, selector):
        self._find(selector).click()

    def fill(self, selector, text):
        """Key by key, as a person types."""
        field = self._find(selector)
        field.clear()
        field.send_keys(text)

    def press(self, selector, key):
        """`key` is such as Enter or ArrowRight."""
        self._find(selector).send_keys(getattr(Keys, key.replace("Arrow", "Arrow_").upper()))

    def select_option(self, selector, label):
        options = self._find(selector).find_elements(By.TAG_NAME, "option")
        next(option for option in options if option.text == label).click()

    def input_value(self, selector):
        return self._find(selector).get_property("value")

    def inner_text(self, selector):
        return self._find(selector).get_property("innerText")

    def wait_for_selector(self, selector):
        Wait(self.driver, timeout=60).until(lambda _: self._find(selector).is_displayed())

    def pdf(self):
        # The client has no method for this command of the WebDriver standard.
        return base64.b64decode(self.driver._send_message("WebDriver:Print", {}, key="value"))
