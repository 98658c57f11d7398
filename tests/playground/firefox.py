"""A visitor in Debian's Firefox, which Playwright cannot drive. It has the plainer methods of `Visitor`."""

import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.live import eventually
from tests.playground.visitor import KEYS, SETTLED

NAMED_KEYS = {
    "ArrowUp": Keys.UP,
    "ArrowDown": Keys.DOWN,
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
    "Enter": Keys.ENTER,
}


@contextmanager
def firefox():
    browser, driver = shutil.which("firefox-esr"), shutil.which("geckodriver")
    assert browser and driver, "This needs `firefox-esr` and `geckodriver` on PATH."
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as launched:
        launched.set_window_size(1280, 900)
        yield launched


class FirefoxVisitor:
    """Storage goes by address, so each visitor needs a port of their own."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, address):
        self.driver.get(address)

    def reload(self):
        self.driver.refresh()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def settle(self):
        eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, SETTLED), 60)

    def click(self, name):
        path = f"//*[self::button or self::a][normalize-space()='{name}']"
        eventually(lambda: self.driver.find_elements(By.XPATH, path))[0].click()

    def key(self, key):
        ActionChains(self.driver).send_keys(NAMED_KEYS.get(key, key)).perform()

    def type_at_the_end(self, text):
        self.driver.find_element(By.CSS_SELECTOR, ".source textarea").send_keys(text)

    def sees(self, words):
        eventually(lambda: words in self.evaluate("document.body.innerText"), 60)

    def press(self, name):
        self.click(name)
        self.settle()

    def steer(self, actions):
        self.settle()
        for action in actions:
            self.key(KEYS[action])
