"""Starts Chromium, Firefox or WebKit under Selenium. Each needs a display."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

NAMES = ("chromium", "firefox", "webkit")
CHROMIUM_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
    *("--disable-gpu", "--enable-unsafe-swiftshader"),
]


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"these tests need {names[0]} on PATH"
    return found


def chromium():
    return program("chromium", "chromium-browser", "google-chrome")


def start(name, home):
    """Whatever the browser keeps goes under `home`."""
    os.environ["SE_OFFLINE"] = "true"  # or Selenium would download drivers
    places = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("DATA", "CACHE", "CONFIG")}
    environment = os.environ | places
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = chromium()
        for argument in ("--no-sandbox", *CHROMIUM_ARGUMENTS):
            options.add_argument(argument)
        service = webdriver.ChromeService(program("chromedriver"), env=environment)
        return webdriver.Chrome(options, service)
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox")
        options.set_preference("webgl.force-enabled", True)
        service = webdriver.FirefoxService(program("geckodriver"), env=environment)
        return webdriver.Firefox(options, service)
    options = webdriver.WebKitGTKOptions()
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    assert browsers, "these tests need WebKitGTK's MiniBrowser"
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


class Page:
    """A browser under Selenium, with those of Playwright's calls that a Visitor makes."""

    def __init__(self, driver):
        self._driver = driver
        driver.set_script_timeout(120)  # A page does not answer while Python is loading.
        self.keyboard = self.mouse = self
        self.goto, self.reload = driver.get, driver.refresh
        self.resize = driver.set_window_size

    def evaluate(self, source, argument=None):
        script = f"const it = ({source}); return it instanceof Function ? it(arguments[0]) : it"
        return self._driver.execute_script(script, argument)

    def wait_for_function(self, source):
        WebDriverWait(self._driver, 120, 0.1).until(lambda _: self.evaluate(f"Boolean({source})"))

    def press(self, key):
        ActionChains(self._driver).send_keys(getattr(Keys, key.upper(), key)).perform()

    def focused(self):
        """The role and the name that the browser gives a screen reader."""
        element = self._driver.switch_to.active_element
        return element.aria_role, element.accessible_name

    def click(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(int(x), int(y)).click()
        actions.perform()
