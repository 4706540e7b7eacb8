"""Finding an equilibrium, proving it, and beating a strategy that is none."""

from collections.abc import Sequence

from analysis.replies import Mistake, departures, worst_mistakes
from model.errors import Illegal
from model.game import Game
from model.numbers import decimal, percent
from model.strategy import named
from model.words import Words
from repl.layout import Block, Styled, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session
from repl.views import View, start_values
from verify import TOLERANCE, verify

SHOWN = 5  # mistakes, or departures of each reply


@command("solve", "", "find an equilibrium", "solve")
def solve_game(session: Session, words: Words) -> Result:
    """Finds play that nobody can improve on, in every layer, reached or not. If it replaces a
    strategy that you changed, 'undo' brings that back.
    """
    words.end()
    session.change(session.equilibrium, "solved")
    game, strategy = session.game, session.strategy
    blocks = [Styled("Solved." if strategy.rounded else "Solved exactly.", "green")]
    contested = [game.label(key) for key in reversed(strategy.contested)]
    more = f" and {len(contested) - 1:,} more" * (len(contested) > 1)
    others = [
        f"There are other pure equilibria, at {label}{more}. This one has the best shots fire at "
        "the strongest rivals they can; 'get outcomes' lists them all."
        for label in contested[:1]
    ]
    data = {"values": start_values(strategy), "rounded": strategy.rounded, "contested": contested}
    return Result(data, [*blocks, *View(game).values(strategy), *others])


@command("verify", "[full]", "check the strategy exactly", "verify", "verify full")
def verify_strategy(session: Session, words: Words) -> Result:
    """Works out the most that any one player gains by playing otherwise, from any layer on: the
    gap. The verdict is exact if it is 0, approximate up to 1e-20, else exploitable. 'full' takes
    no shortcut and tries every option at every decision.
    """
    full = words.flag("full", "try every option at every decision, one by one")
    words.end()
    game = session.game
    if session.work.strategy is None:
        raise Illegal("there is no strategy to verify yet; 'solve' finds one")
    report = verify(game, session.strategy, full=full)
    worst = worst_mistakes(session.strategy, report, SHOWN) if report.gap > TOLERANCE else []
    session.work = session.work._replace(report=report)
    session.used_rounded &= report.verdict != "approximate"  # which says as much
    blocks: list[Block]
    if report.verdict == "exact":
        everywhere = f"in any of the {game.count:,} layers" if game.count > 1 else "at all"
        blocks = [Styled(f"Exact: no player can gain anything, {everywhere}.", "green")]
    elif report.verdict == "approximate":
        most = decimal(report.gap * 101 / 100)  # so that rounding it cannot understate it
        blocks = [Styled(f"Approximate: no player can gain more than {most}.", "yellow")]
    else:
        session.exploitable = True
        blocks = [
            Styled(
                f"Exploitable: from some layer on, a player can gain {game.amount(report.gap)}.",
                "red",
            ),
            View(game).figures(
                ("player", "gain from the start"), report.gains, session.strategy.rounded
            ),
            *mistake_table(session, worst),
        ]
    data = {"verdict": report.verdict, "gap": report.gap, "gains": report.gains, "full": full}
    return Result({**data, "worst": [mistake_data(game, mistake) for mistake in worst]}, blocks)


def mistake_table(session: Session, worst: Sequence[Mistake]) -> list[Block]:
    game, rows = session.game, []
    for decision, better, gain, _ in worst:
        now = View(game).mix(decision, session.strategy[decision])
        rows.append([game.address(decision), game.spoken(decision, better), game.amount(gain), now])
    return ["", Table(("worst decisions", "better", "gain", "instead of"), rows, "<<><")] * bool(
        rows
    )


def mistake_data(game: Game, mistake: Mistake) -> dict[str, object]:
    address = game.address(mistake.decision)
    return {"decision": address, "better": game.name(mistake.better), "gain": mistake.gain}


@command("exploit", "", "find each player's best reply to the strategy", "exploit")
def exploit(session: Session, words: Words) -> Result:
    """Shows what each player makes by their best reply while the others keep to the strategy, and
    the decisions where leaving the equilibrium earns most. It changes nothing; 'action reply
    DECISION' asks the reply.
    """
    words.end()
    game, view = session.game, View(session.game)
    reply, report, usual = session.reply, session.report, session.equilibrium
    bests = dict(zip(game.players, report.bests[game.start]))
    rows = [
        [player, *map(game.amount, (best - gain, best, gain))]
        for (player, best), gain in zip(bests.items(), report.gains.values())
    ]
    blocks: list[Block] = [Table(("player", "now", "best reply", "gain"), rows)]
    differences = {}
    for seat, player in enumerate(game.players):
        found = departures(session.strategy, report, usual, reply, seat)
        differences[player] = [
            {"decision": game.address(at), "reply": named(game, reply[at]), "gain": gain}
            for at, _, gain, _ in found
        ]
        rows = [
            [
                game.address(at),
                percent(weight),
                view.mix(at, reply[at]),
                game.amount(gain),
                view.mix(at, usual[at]),
            ]
            for at, _, gain, weight in found[:SHOWN]
        ]
        if rows:
            blocks += ["", bold(f"Where {player} leaves the equilibrium")]
            blocks.append(
                Table(("decision", "arises", "reply", "gain", "instead of"), rows, "<><><")
            )
            blocks += [dim(f"and at {len(found) - SHOWN:,} more")] * (len(found) > SHOWN)
    if not any(differences.values()):
        back = " Go back to it; 'verify' says where." * (max(report.gains.values()) > TOLERANCE)
        blocks.append(f"No player can do better than to play the equilibrium.{back}")
    return Result({"gains": report.gains, "values": bests, "differences": differences}, blocks)
