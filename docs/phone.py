"""Photographs the phone page for the README: Mia in the dark, and Perudo in the light."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, GAP = 360, 600, 24
SCENES = [
    ("mia players=Anna,Ben,Cem,Dan lives=3", "dark", ["Ben", "64", "22"]),
    ("perudo players=Anna,Ben,Cem,Dan", "light", ["Cem", *"55132", "4×", "5", "6×", "5"]),
]

picture = Image.new("RGBA", (2 * WIDTH + GAP, HEIGHT))
with sync_playwright() as playwright, TemporaryDirectory() as folder:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for at, (game, scheme, taps) in enumerate(SCENES):
        path = Path(folder, f"{at}.html")
        commands = f"load game {game}; export app {path}"
        subprocess.run([sys.executable, ROOT / "shell.py", "-c", commands], check=True)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, color_scheme=scheme)
        page.goto(path.as_uri())
        for label in taps:
            page.click(f'{"#scores" if label.isalpha() else "#keys"} >> text="{label}"')
        page.click("#advice")
        picture.paste(Image.open(BytesIO(page.screenshot())), (at * (WIDTH + GAP), 0))
picture.quantize(64).save(ROOT / "docs/phone.png", optimize=True)
