import csv
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from analysis.crib import RANDOMISERS, Crib
from games import load
from solve import solve
from tests.support import EXAMPLES, solved, values
from verify import verify


def test_csv_has_every_option_and_no_formula(ask):
    ask("load game standoff @SUM(1)=30% +cmd=60% -2=90%; export csv out.csv")
    header, *rows = csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert header == ["decision", "option", "exact", "decimal"]
    assert len(rows) == 3 * 2 + 3 * 2
    assert not any(re.match(r"[=+@]", cell) for row in rows for cell in row)
    ask("load game maneuvers; export csv out.csv 5 1")
    assert "missile 5 1,0, 5/11,0.454545454545" in Path("out.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("by", RANDOMISERS)
def test_the_crib_sheet_states_what_its_rounding_costs(by):
    crib = Crib(solved("mia"), RANDOMISERS[by])
    report = verify(crib.game, crib.strategy, full=True)
    cost = report.bests[crib.game.start][1] - values(solved("mia"))["second"]
    assert 0 < cost == crib.given_away["second"]
    assert f"(exactly {cost})" in "".join(crib.page())


def sheet(ask, commands):
    result = ask(f"{commands}")
    return result, " ".join(re.sub(r"<[^>]+>", " ", Path("a.html").read_text("utf-8")).split())


def test_the_crib_sheet_shows_the_strategy_that_it_was_priced_for(ask):
    assert Crib(solved("mia"), RANDOMISERS["clock"]).strategy.ask("c x0 61")["call"] == Fraction(
        19, 60
    )
    _, text = sheet(ask, "load game mia; export html a.html")
    assert "61 call 0–18 trust 19–59" in text
    assert "53 to 21 lower the truth any other one up" in text
    assert "52 to 66 anything call" in text


def test_a_sheet_states_all_that_it_gives_away(ask):
    result, text = sheet(ask, "load game mia; set habit always-calls; export html a.html")
    exploited = ask("load game mia; set habit always-calls; exploit")["values"]["first"]
    cost = Fraction(exploited) - values(solved("mia"))["first"]
    assert Fraction(result["given_away"]["first"]) == cost > 0.7
    assert "not perfect play" in text
    assert f"(exactly {cost})" in text


def test_gambit_files_keep_names_and_write_decimals_that_end(ask):
    ask(r"load game standoff Müller=1/2 Möller=1/4 a\b=1; export efg out; export nfg table")
    for name in "out", "table":
        assert r'{ "Müller" "Möller" "a\b" }' in Path(name).read_text("utf-8")
    assert load("tree out").players == ["Müller", "Möller", "a\\b"]
    Path("m").write_text("0.125,-1/3\n-0.000000000001,1")
    assert len(ask("load game matrix m; export nfg out")) == 3
    assert "0.125 -0.125\n-0.000000000001 0.000000000001\n-1/3 1/3" in Path("out").read_text()


@pytest.mark.parametrize(
    "description",
    [
        "equal 3",
        "kuhn",
        "leduc ranks=2",
        "maneuvers rounds=2 fuel=3",
        "python goofspiel.py cards=3",
    ],
)
def test_an_efg_loads_back_with_the_games_value(ask, description):
    value = exported(ask, "efg", description, "")
    assert next(iter(values(solve(load("tree out"))).values())) == value


def test_html_is_self_contained_and_escapes_names(ask):
    ask("load game standoff '<script>=30%' 'B&B=60%' C=90%; export html out.html")
    page = Path("out.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search("<script|src=|href=|url\\(", page)


@pytest.mark.parametrize(("description", "layer"), [("maneuvers", "4 4"), ("equal 3", "x0")])
def test_an_nfg_loads_back_with_the_layers_value(ask, description, layer):
    ask(f"load game {description}; export nfg out.nfg {layer}")
    strategy = solved(description)
    assert (
        values(solve(load("matrix out.nfg")))["row"] == strategy.values[strategy.game.key(layer)][0]
    )


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("mia; export efg out", r"nodes, and this has 4\.7e\+28"),
        ("mia; export nfg out", r"limited to 100,000 cells"),
        ("standoff hold=yes; export efg out", "for ever"),
        ("equal 3 repeat=yes; export efg out", "for ever"),
    ],
)
def test_what_is_too_large_is_refused_with_its_size(shell, commands, cause):
    assert re.search(cause, shell(f"load game {commands}").err)
    assert not Path("out").exists()


PEER_GAMES = [
    ("equal 2", ""),
    ("equal 3", ""),
    ("equal 2 reroll=yes", ""),
    ("equal 2 lives=1", ""),
    ("mia", "55"),
    ("maneuvers rounds=2 fuel=3", ""),
    ("maneuvers", "4 4"),
    ("python inspection.py", ""),
    ("matrix roshambo.csv", ""),
    ("kuhn", ""),
]


def exported(ask, format, description, layer):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    ask(f"load game {description}; export {format} out {layer}")
    strategy = solve(load(description))
    return Fraction(str(strategy.values[strategy.game.key(layer)][0]))


@pytest.mark.peers
@pytest.mark.parametrize(("description", "layer"), PEER_GAMES)
def test_gambit_and_openspiel_get_our_value_from_an_efg(ask, description, layer):
    import pygambit
    import pyspiel
    from open_spiel.python.algorithms import cfr, expected_game_score

    value = exported(ask, "efg", description, layer)
    game = pygambit.read_efg("out")
    profile = pygambit.nash.lp_solve(game, rational=True).equilibrium
    assert profile.payoffs[next(iter(game.players))] == value

    game = pyspiel.load_efg_game(Path("out").read_text())
    solver = cfr.CFRPlusSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    found = expected_game_score.policy_value(
        game.new_initial_state(), [solver.average_policy()] * 2
    )
    assert found[0] == pytest.approx(value, abs=2e-3)


@pytest.mark.peers
@pytest.mark.parametrize(("description", "layer"), [PEER_GAMES[1], *PEER_GAMES[5:]])
def test_gambit_and_openspiel_get_our_value_from_an_nfg(ask, description, layer):
    import pygambit
    import pyspiel

    from tests.support import matrix_value

    value = exported(ask, "nfg", description, layer)
    game = pygambit.read_nfg("out")
    profile = pygambit.nash.lp_solve(game, rational=True).equilibrium
    assert profile.payoffs[next(iter(game.players))] == value
    matrix = pyspiel.load_nfg_game(Path("out").read_text()).row_utilities()
    assert matrix_value(matrix) == pytest.approx(value)


@pytest.mark.peers
def test_gambit_finds_our_standoff_equilibrium(ask):
    import pygambit

    for format, read in ("nfg", pygambit.read_nfg), ("efg", pygambit.read_efg):
        exported(ask, format, "standoff", "")
        game = read("out")
        (profile,) = pygambit.nash.enumpure_solve(game).equilibria
        assert [profile.payoffs[p] for p in game.players] == [*values(solved("standoff")).values()]


@pytest.mark.parametrize(("game", "value"), [("standoff 30% 50%", "3/13"), ("standoff 0 0", "0")])
def test_the_table_of_a_single_layer_that_repeats(ask, game, value):
    found = ask(f"load game {game}; export nfg d.nfg; load game matrix d.nfg; get value")
    assert found["values"]["row"] == value
