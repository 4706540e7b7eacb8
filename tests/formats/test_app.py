"""The phone page in a real browser: whole evenings, with each move held against the shell's."""

import shutil
from operator import lt
from pathlib import Path
from random import Random

import pytest

from analysis import COACHES
from analysis.dealer import Dealer
from games import load
from mia import PASS, PASS_UP
from model.words import Words
from repl.run import run

pytestmark = pytest.mark.browser
NAMES = "Me,<b>Ben,</script>,D&n"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        assert path, "these tests need Chromium"
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def phone(browser, monkeypatch):
    """Exports a game's page, and opens it. At the end it must have had no error and no request."""
    monkeypatch.setattr("analysis.mia.evenings.DRAWN_LIVES", 200)
    monkeypatch.setattr("analysis.liars_dice.coach.APP_DICE", 100)
    troubles = []

    def phone(description, **settings):
        assert run(f"load game {description}; export app a.html", None, as_json=True, seed=0) == 0
        assert Path("a.html").stat().st_size < 2_000_000
        page = browser.new_context(viewport={"width": 360, "height": 640}, **settings).new_page()
        page.on("pageerror", troubles.append)
        page.on("request", lambda x: x.url.startswith(("file:", "data:")) or troubles.append(x))
        page.goto(Path("a.html").absolute().as_uri())
        return page

    yield phone
    assert not troubles


TAP = """([place, label]) => {
    const keys = [...document.querySelectorAll(`${place} button`)];
    const key = typeof label === "number" ? keys[label] : keys.find(x => x.textContent === label);
    if (key.disabled) throw new Error(`${label} is disabled`);
    key.click();
    return document.getElementById("move").textContent;
}"""


def tap(page, label, place="main"):
    """Returns the move that is then shown. A number is a key's place."""
    return page.evaluate(TAP, [place, label])


def move(page):
    return page.inner_text("#move")


def scores(page):
    return [0 if x == "out" else int(x) for x in page.locator("#scores b").all_inner_texts()]


def evening(description, games):
    """Each moment of some games, in which the first player follows the app and the rest a habit."""
    game, random = load(description), Random(description)
    habits = COACHES[game](game, None).habits()
    rules = [
        habits["ordinary" if who else "app"].read(Words([])) for who in range(len(game.players))
    ]
    dealer = Dealer(game, [lambda _, at, rule=rule: rule(at) for rule in rules], random)
    for _ in range(games):
        for now in dealer.deal():
            yield game, now
            if now.onward and not now.is_over and game.is_out(now.onward, 0):
                break
        yield game, None


@pytest.mark.parametrize(
    "description",
    [
        f'mia "players={NAMES}" lives=3',
        "mia players=7 lives=4",
        "meyer players=3 lives=2 pass=either",
        "mia players=3 lives=2 pass=higher repeat=yes",
    ],
)
def test_evenings_of_mia(phone, description):
    page, compared = phone(description), 0
    for game, now in evening(description, games=3):
        if not now:
            assert move(page) in ("You win", "You are out", "Game over")
            tap(page, "New game")
            continue
        past, layer, seat = now.past, now.layer, now.place.seat_of(0)
        if len(past) == 2 and seat == 0:
            tap(page, "My roll")
            assert tap(page, game.value(past[0]), "#keys") == f"Say {game.said(past[1])}"
        elif len(past) == 2:
            tap(page, game.value(layer.round.claim(past[1])), "#keys")
            if layer.round.blind(past[1]):
                tap(page, "Blind")
        elif past[2:] and isinstance(past[-1], str):
            if layer.seat((asked := layer.step(past[:-1])).slot) == seat:
                assert move(page).lower() == game.spoken(asked, past[-1])
                compared += 1
            if past[-1] in (PASS, PASS_UP):
                tap(page, "Passed" if past[-1] == PASS else "Passed up")
        if now.onward and (now.is_over or game.starts_round(now.onward.layer)):
            before = game.lives_at(now.place)
            after = [x * bool(y) for x, y in zip(before, now.won)] if now.is_over else None
            for who, (old, new) in enumerate(zip(before, after or game.lives_at(now.onward))):
                for _ in range(old - new):
                    tap(page, who, "#scores")
            page.reload() if compared % 5 == 0 else None
    assert compared > 10


@pytest.mark.parametrize(
    "description",
    [f'perudo "players={NAMES}"', "perudo players=2 dice=4 bids=plain", "perudo players=8 dice=3"],
)
def test_evenings_of_perudo(phone, description):
    page, compared = phone(description), 0
    for _, now in evening(description, games=2):
        if not now:
            tap(page, "New game")
            continue
        round, past = now.layer, now.past
        said = past[len(round.circle) :]
        if not said:
            for die in past[-1] if past and round.circle[len(past) - 1] == 0 else ():
                tap(page, str(die), "#keys")
            continue
        if round.mover(len(said) - 1) == 0:
            assert "".join(move(page).split()).replace("×", "x").replace("Dudo", "liar") == said[-1]
            compared += 1
        if now.onward:
            after = [5 * won for won in now.won] if now.is_over else now.onward.layer.dice
            tap(page, [*map(lt, after, round.key.dice)].index(True), "#scores")
            continue
        count, face = said[-1].split("x")
        while not page.locator("#keys button", has_text=f"{count}×").count():
            tap(page, "…")
        tap(page, f"{count}×")
        tap(page, face, "#keys")
    assert compared > 10


def test_undo_a_reload_and_a_change_of_seats(phone):
    page = phone(f'mia "players={NAMES}" lives=3')
    assert page.locator("#scores span").all_inner_texts() == NAMES.split(",")
    page.click("#scores button >> nth=1")
    page.click("#keys >> text=64")
    page.click("#keys >> text=22")
    page.reload()
    assert (move(page), scores(page)) == ("Call", [3, 2, 3, 3])
    page.click("#advice")
    assert "a lie" in page.inner_text("#reason")
    page.click("text=Table")
    for label in "Reverse", "Add one", "Done":
        page.click(f"dialog >> text={label}")
    assert (move(page), scores(page)) == ("Call", [3, 3, 3, 2, 3])
    for _ in range(5):
        page.click("text=Undo")
    assert (move(page), scores(page)) == ("Tap the claims", [3, 3, 3, 3])


@pytest.mark.parametrize("description", ["mia players=8 lives=3", "perudo players=8", "mia"])
def test_it_fits_a_small_phone_and_a_thumb(phone, description):
    page = phone(description)
    while move(page) == "Tap your dice":
        tap(page, "5", "#keys")
    for box in (key.bounding_box() for key in page.locator("main button").all()):
        assert min(box["width"], box["height"]) >= 42
        assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 640


def test_without_scripts_it_shows_the_rule(phone):
    page = phone("mia players=4 lives=2", java_script_enabled=False)
    assert page.locator("main").is_hidden() and "Say what you rolled" in page.inner_text("#rule")
