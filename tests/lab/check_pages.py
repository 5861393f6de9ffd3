"""Opens the reports that report_test.cpp left in the working folder, in Chromium."""

import csv
import json
import os
import shutil
import unittest
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PAGES = ["tournament", "training", "study", "sweep", "pig"]
FLAGS = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
         "disable-background-networking", "disable-component-update"]


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, name, width=1200):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(Path(name + ".html").resolve().as_uri())

    def value(self, expression):
        return self.browser.execute_script("return " + expression)

    def texts(self, selector):
        return [found.text for found in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
        return self.texts("#status")[0]

    def discs(self):
        """Returns the drawn board in Othello's position notation."""
        return self.value("""[...document.querySelectorAll('.stage use')].map(use => {
            const piece = document.getElementById(use.href.baseVal.slice(1));
            return !piece ? '-' : piece.firstChild.getAttribute('fill') < '#8' ? 'X' : 'O';
        }).join('')""")

    def test_each_loads_nothing_and_fits_a_phone(self):
        for name in PAGES:
            with self.subTest(name):
                self.open(name, width=360)
                self.assertEqual(self.browser.get_log("browser"), [])
                self.assertEqual(self.value("performance.getEntriesByType('resource')"), [])
                self.assertLessEqual(self.value("document.documentElement.scrollWidth"), 360)
                self.assertNotRegex(self.texts("body")[0], r"\b(nan|inf|NaN|undefined)\b")
                self.assertIn("Ply 1 of", self.press(Keys.RIGHT))

    def test_study_tables_and_standings_need_no_scrolling_on_a_phone(self):
        for name in ["study", "sweep"]:
            self.open(name, width=360)
            hidden = self.value("""[...document.querySelectorAll('.records')].map(
                table => table.scrollWidth - table.clientWidth)""")
            self.assertEqual(set(hidden), {0})

    def test_no_table_needs_scrolling_on_a_wide_screen(self):
        self.open("tournament")
        self.assertEqual(set(self.value("""[...document.querySelectorAll('.scroll')].map(
            table => table.scrollWidth - table.clientWidth)""")), {0})

    def test_each_chart_and_table_links_to_the_files_that_the_command_saves(self):
        for name in ["tournament", "training", "study", "sweep"]:
            with self.subTest(name):
                self.open(name)
                links = self.value("[...document.links].map(a => [a.download, a.href])")
                self.assertEqual(
                    {file: unquote_to_bytes(url.partition(",")[2]) for file, url in links},
                    {path.name: path.read_bytes() for path in Path(name).iterdir()})
                for selector, pattern in [(".chart, figure .board", "*.svg"), ("table", "*.csv")]:
                    self.assertEqual(len(self.texts(selector)), len(list(Path(name).glob(pattern))))
                for path in Path(name).glob("*.svg"):
                    self.assertEqual(ElementTree.parse(path).getroot().tag,
                                     "{http://www.w3.org/2000/svg}svg")
                for path in Path(name).glob("*.csv"):
                    header, *rows = csv.reader(path.read_text().splitlines())
                    self.assertEqual(header[:2], ["game", "run"])
                    self.assertEqual({len(row) for row in rows}, {len(header)})

    def test_a_click_saves_a_chart(self):
        self.open("sweep")
        saved = Path("downloads", "elo-by-playouts.svg").resolve()
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {
            "behavior": "allow", "downloadPath": str(saved.parent)})
        self.browser.find_element(By.CSS_SELECTOR, f"[download='{saved.name}']").click()
        WebDriverWait(self.browser, 60).until(lambda _: saved.exists() and saved.stat().st_size)
        self.assertIn("é#%<&, size=4", ElementTree.parse(saved).getroot().itertext())

    def test_each_has_its_sections(self):
        wanted = {"tournament": ["Standings", "Cross-table", "SPRT", "Game lengths", "Occupancy"],
                  "training": ["Learning curve", "SPRT", "Weights of the first incumbent"],
                  "study": ["Findings", "Fairness", "Occupancy: honeycomb:jump=free", "Rules"]}
        for name, titles in wanted.items():
            self.open(name)
            self.assertLessEqual(set(titles), set(self.texts("h2")))

    def test_names_stay_text(self):
        self.open("tournament")
        self.press("n")
        self.assertIsNone(self.value("window.hacked"))
        for selector in ["tbody th", "#seats"]:
            shown = "\n".join(self.texts(selector))
            self.assertIn("</script><script>window.hacked=1</script>", shown)
            self.assertIn("'><img src=x onerror=hacked=1>", shown)

    def test_the_viewer_shows_the_logged_games(self):
        self.open("tournament")
        self.value("document.getElementById('viewer').scrollIntoView()")
        for line in Path("games.jsonl").read_text().splitlines()[:3]:
            game = json.loads(line)
            self.assertEqual(self.discs(), "-" * 27 + "OX------XO" + "-" * 27)
            self.assertIn("plays " + game["moves"][1], self.press(Keys.RIGHT * 3, Keys.LEFT))
            self.assertIn("Game over", self.press(Keys.END))
            self.assertEqual(self.discs(), game["final_position"][:64])
            self.assertGreater(self.value("document.querySelector('#scores *').points.length"), 9)
            self.press("n")

    def test_the_move_list_marks_the_blunders(self):
        self.open("annotated")
        blunders = json.loads(Path("blunders.json").read_text())["blunders"]
        worst = sorted((one for one in blunders if one["game"] == blunders[0]["game"]),
                       key=lambda one: one["ply"])
        marked = self.value("[...document.querySelectorAll('.blunder')].map(it => it.textContent)")
        self.assertEqual(marked, [one["move"] + "??" for one in worst])
        self.assertIn(f"{worst[0]['best']} was better", self.press("b"))
        self.press(Keys.LEFT)
        self.assertEqual(self.discs(), worst[0]["position"][:64])
        self.value("document.querySelector('#moves button').click()")
        self.assertIn("Ply 1 of", self.texts("#status")[0])

    def test_a_game_without_a_picture_gets_its_diagram(self):
        self.open("pig")
        start = self.texts(".stage pre")
        self.browser.find_element(By.ID, "last").click()
        self.assertNotEqual(self.texts(".stage pre"), start)


if __name__ == "__main__":
    unittest.main()
