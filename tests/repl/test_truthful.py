"""What the shell says about an answer is as true as the answer."""

from pathlib import Path

import pytest


def tree(*nodes, players='"one" "two"'):
    Path("game.efg").write_text(f'EFG 2 R "" {{ {players} }} ""\n' + "\n".join(nodes))
    return "load game tree game.efg"


def python(text, options=""):
    Path("game.py").write_text("from fractions import Fraction\nfrom games.form import *\n" + text)
    return f"load game python game.py {options}"


def said(shell, commands):
    """The screen, with its lines joined."""
    _, out, err = shell(commands)
    assert err == ""
    return " ".join(out.split())


def centipede():
    pots = [(1, 0), (0, 2), (3, 1), (2, 4)]
    legs = (
        f'p "" {at % 2 + 1} {at // 2 + 1} "n{at + 1}" {{ "take" "pass" }} 0 '
        f't "" {at + 1} "" {{ {a} {b} }}'
        for at, (a, b) in enumerate(pots)
    )
    return tree(*legs, 't "" 5 "" { 5 3 }')


@pytest.mark.parametrize("whose", ["", "reply"])
def test_off_the_path_later_play_follows_the_strategy(shell, whose):
    text = said(shell, f"{centipede()}; set two n2 pass=1; explain {whose} two n2 exact")
    take, passing = ("take 1 2", "pass 0 1") if whose else ("take 0 2", "pass 1 1")
    assert take in text and passing in text
    assert "take would be best." in text and "hidden" not in text
    assert ("empty threat" in text) == (not whose)


def test_an_empty_threat_is_shown_under_the_belief_that_random_play_gives(ask):
    game = tree(
        'p "" 1 1 "a" { "out" "left" "right" } 0 t "" 1 "" { 1 0 }',
        'p "" 2 1 "b" { "fight" "share" } 0 t "" 2 "" { 0 0 } t "" 3 "" { 2 1 }',
        'p "" 2 1 0 t "" 4 "" { 0 0 } t "" 5 "" { 2 3 }',
    )
    found = ask(f"{game}; set one a out=1; set two b fight=1; explain two b")
    assert found["beliefs"] == {"one played left": "1/2", "one played right": "1/2"}
    assert "share would be best" in found["why"][0] and "empty threat" in found["why"][0]


ULTIMATUM = """
class Ultimatum(Rules):
    players, pie = ("A", "B"), 2
    def start(self): return ()
    def step(self, said):
        if len(said) == 2:
            return Pay(self.pie - said[0], said[0]) if said[1] == "yes" else Pay(0, 0)
        moves = ("yes", "no") if said else range(self.pie + 1)
        return Turn(len(said), {move: (*said, move) for move in moves})
    def view(self, said, player): return said
"""


def test_a_tie_is_called_one_and_the_other_equilibrium_is_named(shell):
    text = said(shell, f"{python(ULTIMATUM)}; explain layer")
    assert "yes pays 0, no pays 0: yes and no tie, and this equilibrium takes yes." in text
    assert "'A' plays 1: another subgame perfect equilibrium, worth (1, 1)." in text
    assert text.count("tie,") == 1


def test_the_working_of_a_matrix_finds_what_only_a_mix_dominates(ask):
    """B goes first; then R does worse than L, and then M worse than T."""
    table = "L R; T (3,1) (0,0); M (0,1) (3,0); B (1,0) (1,9)"
    working = ask(f'load game matrix payoffs="{table}"; explain layer')["working"]
    assert working[1:4] == [
        "For row, 1/2 T + 1/2 M beats B.",
        "For column, L beats R.",
        "For row, T beats M.",
    ]


def test_a_move_that_one_equilibrium_leaves_out_is_not_called_worthless(shell):
    text = said(shell, "load game matrix docs/examples/battle.csv; get balance")
    assert "Against this strategy, never worth using" in text and "Another equilibrium" in text
    assert "lasts 1 turn on" in text and "never worth it" not in text


def test_the_working_of_a_small_table_has_its_figure(shell):
    said(shell, "load game matrix docs/examples/battle.csv; explain layer to=a.svg")
    assert "best replies" in Path("a.svg").read_text()


def test_each_equilibrium_is_listed_once_and_the_credible_ones_first(ask, shell):
    found = ask(f"{python(ULTIMATUM)}; get equilibria whole")["equilibria"]
    moves = [each["moves"] for each in found]
    assert all(each not in moves[:at] for at, each in enumerate(moves))
    credible = [each["moves"] for each in found if each["refinement"] != "nash"]
    assert moves[: len(credible)] == credible
    pure = [each["A"] for each in credible if all(len(mix) == 1 for mix in each.values())]
    assert pure == [{"1": "1"}, {"0": "1"}]
    text = said(shell, f"{python(ULTIMATUM)}; get equilibria whole")
    assert "corner" in text and "complete" not in text


def test_a_player_who_never_moves_has_a_value_and_a_say_in_what_is_better(ask):
    game = tree(
        'p "" 2 1 "" { "x" "y" } 0 t "" 1 "" { 8 1 } t "" 2 "" { 5 1 }', players='"idle" "busy"'
    )
    found = ask(f"{game}; get equilibria")["equilibria"]
    assert [(each["values"], each["better_than"]) for each in found] == [
        ({"idle": "8", "busy": "1"}, [2]),
        ({"idle": "5", "busy": "1"}, []),
    ]


AT_ONCE = """
class AtOnce(Rules):
    players = tuple("{players}")
    def start(self): return ()
    def step(self, moves):
        if len(moves) < len(self.players):
            return Turn(len(moves), {{move: (*moves, move) for move in {moves}}})
        return Pay(*({payoff} for mine in moves))
    def view(self, moves, player): return moves[player : player + 1]
"""
VOLUNTEERS = AT_ONCE.format(
    players="ABC",
    moves='("call", "wait")',
    payoff='("call" in moves) - Fraction(mine == "call", 2)',
)


@pytest.mark.slow
def test_rounding_does_not_decide_which_equilibrium_is_better(ask):
    """Everyone gets 1 for going along. Who dissents gets 2 if alone, and otherwise 0."""
    payoff = "1 if mine == 0 else 2 * (sum(moves) == 1)"
    game = python(AT_ONCE.format(players="ABCD", moves=(0, 1), payoff=payoff))
    found = ask(f"{game}; get equilibria")["equilibria"]
    irrational = {number for number, each in enumerate(found, 1) if not each["exact"]}
    assert irrational and irrational <= set(found[0]["better_than"])
    assert not any(found[number - 1]["better_than"] for number in irrational)


def test_an_irrational_chance_is_not_shown_as_a_fraction(shell):
    text = said(shell, f"{python(VOLUNTEERS)}; get equilibria exact")
    assert "wait (≈0.707106781187)" in text and "wait (1/2)" in text
    for command in "action A exact", "get value exact", "explain A exact", "get balance exact":
        text = said(shell, f"{python(VOLUNTEERS)}; solve pick=7; {command}")
        assert "≈" in text and max(map(len, text.split())) < 40


@pytest.mark.parametrize("players", [3, 6])
def test_figures_from_floats_are_not_called_exact(shell, players):
    table = f"load game mia players={players} lives={players // 2}"
    assert "exactly" not in said(shell, f"{table}; explain practical c x0 61")


def test_rounded_never_follows_exact(shell):
    pure = "set A call=1; set B wait=1; set C wait=1"
    text = said(shell, f"{python(VOLUNTEERS)}; solve pick=7; {pure}; verify; get value")
    assert "Rounded" not in text[text.index("Exact:") :]


def test_solve_says_where_other_equilibria_may_have_other_values(shell, ask):
    """Two firms choose their outputs; there are too many for all equilibria to be listed."""
    payoff = "mine * max(12 - sum(moves), 0)"
    market = python(AT_ONCE.format(players="AB", moves="range(13)", payoff=payoff))
    assert "Other equilibria may exist, with other values." in said(shell, f"{market}; solve")
    for game in "mia", "kuhn", "maneuvers", "python docs/examples/entry.py":
        assert "equilibria" not in said(shell, f"load game {game}; solve")
        assert ask(f"load game {game}; solve")["sole"] is True


def test_solve_owns_up_to_an_empty_threat_that_its_method_does_not_look_for(shell):
    Path("dice.csv").write_text("1,2/5\n2,1/5\n3,2/5")
    text = said(shell, "load game dice dice.csv pass=same players=3 wrong-call=1; solve")
    assert "'verify credible' names the moves" in text


HIGH_CARD = """
from games.hands.form import HandRules, Showdown
class HighCard(HandRules):
    bets = 1
    def hands(self, player): return range(50)
    def opening(self): return None
    def public_step(self, bet):
        if bet is None: return Turn(0, {f"bet{bet}": bet for bet in range(self.bets)})
        return Pay(bet, -bet)
"""


def test_a_refusal_names_the_limit_that_applies(shell):
    refusal = shell(f"{python(HIGH_CARD.replace('50', '2000'), 'bets=16')}; solve").err
    assert "60,000,000 leaves with over 2,000 deals, and this has 64,000,000" in refusal


def test_many_hands_are_solved_at_once_if_the_first_try_has_no_gap(ask):
    game = python(HIGH_CARD + "    prefers_whole_tree = False")
    assert ask(f"{game}; solve; verify")["gap"] == "0"
