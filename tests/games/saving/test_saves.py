import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest

from games import load, load_file, store_file
from model.errors import MiaError
from solve import solve
from tests.support import EXAMPLES, ROOT, random_strategy, solved
from verify import verify

GAMES = [
    "mia ranking=danish",
    "equal 1",
    "equal 4 lives=2 repeat=yes reroll=yes",
    "equal 5 players=3",
    "dice dice.csv",
    "maneuvers fuel=3 table=hits.csv",
    "standoff 'Ann Lee=30%:1' \"O'Brien=1/2\" Zoë=1 hold=yes",
    "matrix roshambo.csv",
    "equal 3 players=Ann,Bo,Cy lives=2 repeat=once opener=next",
    "kuhn",
    "tree bluff.efg",
    "python goofspiel.py cards=3",
    "python inspection.py periods=4",
]


@pytest.mark.parametrize("description", GAMES)
def test_a_save_stands_alone_and_holds_any_strategy(description):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    game = load(description)
    for example in EXAMPLES.glob("*.*"):
        Path(example.name).unlink()
    for strategy in solve(game), random_strategy(game, Random(0)):
        store_file("save", strategy)
        loaded = load_file("save")
        assert dict(loaded.plans) == dict(strategy.plans)
        assert (loaded.game.title, loaded.rounded) == (game.title, strategy.rounded)
        assert verify(loaded.game, loaded).bests == verify(game, strategy).bests


@pytest.mark.parametrize("path", sorted((ROOT / "saves").iterdir()), ids=lambda path: path.name)
def test_shipped_saves_load_from_anywhere_and_are_exact(path):
    for name in f"saves/{path.name}", path.name:
        strategy = load_file(name)
        assert verify(strategy.game, strategy, full=True).verdict == "exact"


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/games/format-1/*")), ids=lambda p: p.name)
def test_saves_of_format_1_keep_opening(path):
    """These files are never to be written anew."""
    strategy = load_file(path)
    assert verify(strategy.game, strategy).verdict == (
        "approximate" if strategy.rounded else "exact"
    )


@pytest.mark.slow
def test_what_layers_share_is_written_once():
    store_file("save", solved("equal 1000"))
    assert Path("save").stat().st_size < 3_000_000
    assert dict(load_file("save").plans) == dict(solved("equal 1000").plans)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 99', "newer"),
        ('"mia-shell"', '"other"', "not a mia-shell save"),
        ('"layers": [', '"layers": ', "line"),
        ('"21": "1/2", "66": "1/2"', '"21": "1/2"', "layer '55'.*n 55 31.*sum to 1/2"),
        ('"21": "1/2", "66": "1/2"', '"21": "1/2", "31": "1/2"', "31 cannot follow 55"),
        ('"21": "1/2", "66": "1/2"', '"21": 0.5, "66": 0.5', "must be text"),
        ('"21": "1/2", "66": "1/2"', '"21": "0", "21": "1"', "twice"),
        ('"like": "66"', '"like": "x0"', "must come before"),
        ('"like": "66",', "", "'n 55 21' is missing"),
        ('"at": "c 55 66"', '"at": "c 44 66"', "out of place"),
        ('"through": "n 66 21"', '"through": "c 66 21"', "out of place"),
        ('"layer": "55"', '"layer": "66"', "twice"),
        ('"mia", ', '"python", "evil.py", ', "may not run code"),
        ('"mia", "ranking=standard"', '"dice", "dice.csv"', "not embedded"),
        ('"reroll=no"', '"reroll=yes"', "missing"),
    ],
)
def test_bad_saves_say_where(old, new, cause):
    text = (ROOT / "saves/mia.json").read_text()
    assert old in text
    Path("bad.json").write_text(text.replace(old, new, 1))
    with pytest.raises(MiaError, match=f"bad.json: .*{cause}"):
        load_file("bad.json")


def test_a_save_survives_other_editors():
    content = json.loads((ROOT / "saves/standoff.json").read_text())
    text = json.dumps(content, indent=4, sort_keys=True).replace("\n", "\r\n")
    for encoding in "utf-8-sig", "utf-16":
        Path("save").write_bytes(text.encode(encoding))
        assert load_file("save").plans == solved("standoff").plans


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_whole(monkeypatch, failure):
    def fail(_):
        raise failure

    Path("save").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((MiaError, KeyboardInterrupt)):
        store_file("save", solved("mia"))
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("save", "old")]
