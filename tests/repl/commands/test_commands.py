import json
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from repl.registry import COMMANDS
from tests.support import EXAMPLES

GAMES = {  # with a decision, an option there, and something to sweep
    "mia": ("c x0 61", "call", "wrong-call 1 2"),
    "equal 5 give-up=2 caught=3": ("n 1 1", "5", "caught 1 2"),
    "equal 4 repeat=yes": ("c 2 4", "trust", "n 2 3"),
    "equal 4 reroll=yes": ("n x0 4", "reroll:2", "give-up 1 2"),
    "equal 5 lives=4 opener=winner": ("n x0 4 lives=1:2", "1", "lives 1 2"),
    "equal 4 players=4": ("n 2 3", "4", "players 2 4"),
    "dice dice.csv": ("c low high", "give-up", "lives 1 2"),
    "maneuvers": ("missile 4 4", "3", "fuel 1 5"),
    "standoff 30% 60%:1 90% hold=yes": ("target A alive=A,C", "hold", "a 10% 20%"),
    "equal 3 players=Ann,Bo,Cy lives=2": ("n x0 3 lives=1:2", "1", "lives 1 2"),
    "equal 3 players=3 repeat=once reroll=yes": ("n 1 3 repeated", "reroll:3", "caught 1 2"),
    "standoff 1/3 2/3:1 1 turns=yes hold=yes": ("target B alive=B,C", "hold", "a 10% 20%"),
    "matrix battle.csv": ("column", "football", ""),
    "kuhn": ("second K bet", "fold", "cards 2 4"),
    "leduc ranks=2 raises=1": ("second 2 bet", "fold", "raises 0 1"),
    "liars-dice sides=2": ("second 1 1x1", "liar", "sides 2 3"),
    "python goofspiel.py cards=3": ("first 1,2,3 1,2,3 1,2,3 3", "1", "cards 2 3"),
    "tree bluff.efg": ("Ann king", "fold", ""),
    "matrix roshambo.csv": ("row", "1", ""),
    "python inspection.py": ("violator 4,1", "comply", "periods 1 3"),
}


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("description", GAMES)
def test_every_general_command_on_every_game(shell, description, as_json):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    decision, option, sweep = GAMES[description]
    commands = [
        f"load game {description}",
        *("solve", "verify", "verify full", "get game", "get value", "get layers", "get strategy"),
        *(f"action {decision}", f"explain {decision}", "explain layer", "simulate 20"),
        *("export csv a", "export html b", *[f"sweep {sweep} csv=c"] * bool(sweep)),
        *("play\nauto\nauto\nauto\ndone", "advise\ndone"),
        *("play adapt\nauto\nauto\ndone", "advise adapt\ndone", "review", "simulate 5"),
        *(f"set {decision} {option}=1", "exploit", f"action reply {decision}", "store file d"),
        *("undo", "load file d", "verify"),
    ]
    status, out, err = shell("\n".join(commands), as_json=as_json)
    assert (status, err) == (1, "")
    if as_json:
        results = list(map(json.loads, out.splitlines()))
        assert len(results) == len(commands)
        assert results[2]["verdict"] != "exploitable" == results[-1]["verdict"]
        assert results[-1]["gains"] == results[-6]["gains"]
    else:
        assert [line for line in out.splitlines() if len(line) > 80 and "/" not in line] == []


def test_the_fixed_json_keys(ask):
    value = "59411713723787/199943380929600"
    assert ask("load game mia; get value")["values"] == {"first": value, "second": f"-{value}"}
    verdict = ask("load game mia; solve; verify")
    assert (verdict["verdict"], verdict["gap"]) == ("exact", "0")
    assert verdict["gains"] == {"first": "0", "second": "0"}
    action = ask("LOAD GAME MIA; ACTION C X0 61")
    assert action["distribution"] == {"call": "6/19", "trust": "13/19"}
    assert action["choice"] in action["distribution"]
    assert ask("load game mia; explain c x0 41")["payoffs"] is None
    assert ask("load game maneuvers; explain missile 5 1")["payoffs"] == {"0": "6/11", "1": "6/11"}
    assert (
        ask("load game maneuvers; set habit plan 1,1,1,1,3; exploit")["values"]["laser"]
        == "103/108"
    )
    swept = ask("load game maneuvers; sweep fuel 1 20")
    assert (swept["fairest"], swept["rows"][-1]["values"]["missile"]) == ("10", "1")
    assert ask("load game standoff; get value")["nobody"] == "157/1674"


@pytest.mark.parametrize("command", ["store file", "export csv", "sweep periods 1 2 csv="])
def test_a_games_own_file_is_not_overwritten(shell, command):
    shutil.copy(EXAMPLES / "inspection.py", "mine.py")
    ran = shell(f"load game python mine.py; {command} mine.py".replace("= ", "="))
    assert "write to another file" in ran.err
    assert Path("mine.py").read_text() == (EXAMPLES / "inspection.py").read_text()


def test_a_print_in_a_users_game_stays_out_of_the_json(ask):
    Path("loud.py").write_text((EXAMPLES / "inspection.py").read_text() + "print('hello')")
    assert ask("load game python loud.py; get value")["values"]["inspector"] == "-3/8"


def test_a_sweep_as_csv(ask):
    ask("load game equal 9; sweep n 2 3 csv=out")
    assert Path("out").read_text("utf-8-sig").splitlines()[:2] == [
        "n,rounded,first,first decimal,second,second decimal",
        "2,no, 5/8,0.625, -5/8,-0.625",
    ]


def test_the_method_in_mia(ask):
    facts = ask("load game mia; explain layer x0")
    assert (facts["threshold"], facts["lambda"], facts["capacities"]["21"]) == (
        "52",
        "-5/18",
        "1/36",
    )


def test_tables_and_ranges(ask, shell):
    assert ask("load game mia; get pc_nn")["pc_nn"]["x0"]["61"] == "6/19"
    assert ask("load game mia; get pn_nd 62")["pn_nd"]["43"] == {"63": "1"}
    assert [*ask("load game equal 100000; get pn_nd x0 from=99999")["pn_nd"]] == ["99999", "100000"]
    assert ask("load game equal 100000; get pc_nn from=5 to=6")["pc_nn"]["5"] == {"6": "0"}
    assert ask("load game maneuvers; get matrix 5 1")["matrix"] == [["0", "1"], ["1", "1/6"]]
    assert ask("load game standoff 5% 10% 15% 20% 25%; get outcomes")["left_out"] > 1000
    assert "other pure equilibria" in shell("load game standoff 30% 40% 50%; solve").out


@pytest.mark.parametrize(
    "command", ["get value", "get layers", "get strategy", "get pn_nd x0", "get pc_nn"]
)
def test_exact_fractions_are_never_cut(shell, command):
    out = shell(f"load game equal 150; {command} exact").out
    data = shell(f"load game equal 150; {command}", as_json=True).out.splitlines()[-1]
    shown = set(re.findall(r"-?\d*/\d*", out))
    assert shown
    assert shown <= set(data.split('"'))


@pytest.mark.parametrize(
    "command", ["solve", "get value", "action n x0 1", "get pc_nn", "explain layer", "load file s"]
)
def test_a_rounded_answer_is_labelled_once_and_again_beside_its_values(shell, ask, command):
    commands = f"load game equal 8 lives=4; store file s; {command}"
    out = shell(commands).out
    assert out.count("Rounded") == (2 if command in ("solve", "get value", "load file s") else 1)
    assert "exactly" not in out
    assert ask(commands)["rounded"] is True


def test_undo_and_sweep_leave_things_as_they_were(ask):
    before = ask("load game mia; solve; get strategy")
    changes = "set habit never calls; set n x0 31 mia=1/2 66=50%; sweep caught 1 2; undo; undo"
    assert ask(f"load game mia; {changes}; get strategy") == before
    assert (
        ask("load game mia; set habit always-calls; solve; undo; verify")["verdict"]
        == "exploitable"
    )


def test_loading_does_not_lose_unsaved_changes(ask):
    commands = "load game mia; set habit never-calls; load game standoff; undo; action c 66 21"
    assert ask(commands)["choice"] == "trust"


def test_the_seed_makes_draws_repeatable(ask):
    def draws():
        return [ask("load game mia; action n x0 31", seed)["choice"] for seed in range(8)]

    assert draws() == draws()
    assert len(set(draws())) > 1


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ("slove", "did you mean 'solve'"),
        ("value", "did you mean 'get value'"),
        ("solve", "no game is loaded"),
        ("load mia", "did you mean 'load game mia'"),
        ("save a.json", "did you mean 'store file a.json'"),
        ("load game standoff; sweep China 10 90", "not a probability"),
        ("load game mai", "did you mean 'mia'"),
        ("load game mia wrongcall=1", "did you mean 'wrong-call='"),
        ("load game mia caught=0", "whole number from 1"),
        ("load game mia players=8 lives=4; solve", "and this has 87,376"),
        ("load game kuhn; action first K bet", "'bet' cannot follow 'first K'; go on with check"),
        ("load game kuhn; action second K", "go on with check or bet"),
        ("load game kuhn; set first K bet=1 for=second", "none of second's decisions"),
        ("load game kuhn; action first K for=second", "for first to decide"),
        ("load game kuhn bet=0", "above 0"),
        ("load game liars-dice dice=5:5; solve", "16,777,216 public histories"),
        ("load game kuhn; get tree to tree.svg", "try 'to=tree.svg'"),
        ("load game matrix payoffs=(3,3) (0,5)", "needs quotes"),
        ("load game liars-dice dice=two", "as in dice=2:2"),
        ("load game mia opener=winner", "add lives"),
        ("load game mia lives=11", "1 to 10"),
        ("load game equal 6 ranking=danish", "two real dice"),
        ("load game equal 1000001", "1,000,000"),
        ("load game equal 5000 caught=2", "house rules is limited"),
        ("load game equal 5000; store file x", "limited to 2,000"),
        ("load game equal 5000; get pc_nn", "from= and to="),
        ("load game dice nowhere.csv", "no such file"),
        ("load game maneuvers fuel=99999", "0 to 600"),
        ("load game standoff A=101% B=1", "player 'A': '101%' is not a probability"),
        ("load game standoff 30%", "2 to 8 players"),
        ("load game standoff a=1 A=1", "comes twice"),
        ("load game standoff 1:9 1:9 1:9 1:9 1:9 hold=yes", "to 10,000 layers"),
        ("load game standoff; action target China alive=America,Germany", "not alive"),
        ("load game standoff; set target China alive=China,America Germany=1", "not an option"),
        ("load game standoff; get pc_nn", "Mia's"),
        ("load game mia; verify", "no strategy"),
        ("load game mia; action n x0", "(as in n x0 43) is missing; usage: action"),
        ("load game mia; action n x0 77", "not a value"),
        ("load game mia; action c 61 52", "lowest legal claim is 62"),
        ("load game mia; action n 21 52", "nobody rolls"),
        ("load game mia; set c x0 61 call=0.5 trust=0.4", "sum to 9/10"),
        ("load game mia; undo", "nothing to undo"),
        ("load game mia; store file no/such/folder", "cannot write"),
        ("load game mia; sweep lives 98 99", "at lives=98"),
        ("load game mia; option cauht=2", "did you mean 'caught='"),
        ("load game mia; reload", "not loaded from a file"),
        ("load game mia; get value to=a.xlsx", "use .md, .tex"),
        ("load game mia; get value to=a.png", "has no figure"),
        ("load game mia; get tree", "to 200 nodes"),
        ("load game maneuvers; set habit plan 2 2 2 2 2", "burns 10"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(shell, commands, cause):
    status, _, err = shell(f"{commands}; store file after")
    assert status == 2
    assert cause in err
    assert err.count("\n") == 1
    assert not Path("after").exists()
    assert cause in json.loads(shell(commands, as_json=True).err)["error"]


@pytest.mark.parametrize(("word", "usage"), [("kuhn", "load game"), ("Habit", "set")])
def test_help_knows_words_that_are_no_commands(shell, word, usage):
    assert shell(f"help {word}").out.startswith(usage)


def test_a_file_in_place_of_a_game_gets_its_kind(shell):
    assert "'load game tree a.EFG'" in shell("load game a.EFG").err


def test_users_text_stays_text(shell):
    out = shell("load game standoff [/x]=1/2 [bold]=1/3; get game").out
    assert "[/x]" in out
    assert "[bold]" in out
    assert "\\x1b[2J" in shell("load file '\x1b[2J'").err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples_that_run(shell, ask, name):
    assert re.search(rf"\b{name}\b", shell("help").out)
    (entry,) = ask(f"help {name}")["commands"]
    assert entry["help"]
    assert entry["examples"]
    tables = dict.fromkeys(
        ("get matrix", "get dominance", "get replies", "get correlated", "get maximin"), "maneuvers"
    )
    game = {
        **tables,
        "odds": "perudo dice=1:1",
        "get thresholds": "python pig.py goal=6",
        "get outcomes": "standoff",
        "reload": "dice dice.csv",
    }.get(name, "mia")
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    if name == "resume":
        ask("load game mia; log evenings.jsonl; advise; 43; call")
    for example in entry["examples"]:
        before = "set habit never-calls" if name == "undo" else "solve"
        assert shell(f"load game {game}; {before}; {example}").status == 0


def test_simulate_reports_an_interval_around_the_mean(ask):
    result = ask("load game mia; simulate 2000")
    low, high = result["intervals"]["first"]
    assert low < Fraction(result["means"]["first"]) < high < low + 0.11


def test_a_long_strategy_is_shown_in_parts(shell):
    out = shell("load game leduc; get strategy").out
    assert re.search(r"Play reaches (\d+) of these 288 .*\nThese are rows 1 to 60 of \1\.", out)
    out = shell("load game leduc; get strategy first K from=2 to=3").out
    assert len(re.findall("^first K", out, re.M)) == 2 and "rows 2 to 3 of 48" in out
    assert "give a lower from=" in shell("load game leduc; get strategy from=999").err
