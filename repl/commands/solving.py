"""Finding an equilibrium, proving it, and beating a strategy that is none."""

from collections.abc import Sequence

from analysis.replies import Mistake, worst_mistakes
from model.errors import Illegal
from model.layer import Decision, Place
from model.limits import Need
from model.mixes import named
from model.numbers import ZERO, Q
from model.numerals import bound, counted, decimal, number
from model.strategy import Strategy
from model.words import Setting, Words, counting, quote
from repl.commands.modifiers import MOST_EFFORT
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, bold, dim
from solve import FLOAT_GAP
from verify import TOLERANCE, Credibility, Report, credibility, start_values, verify

SHOWN = 5  # mistakes, or departures of each reply
FULL = "try every option at every decision, one by one"
UNATTAINED = (
    "There seems to be no optimal strategy, only ever better ones: some move must be made ever "
    "more rarely, but not never. within= says how near to come."
)
CREDIBILITY = {
    "none": ("Not a Nash equilibrium: a player gains from the very start.", "red"),
    "nash": ("Nash, but not subgame perfect: a player gains in some subgame.", "yellow"),
    "subgame perfect": (
        "Subgame perfect, but not perfect Bayesian: a move is best under no belief.",
        "yellow",
    ),
    "perfect bayesian": (
        "Subgame perfect and perfect Bayesian: each move is best under some belief.",
        "green",
    ),
}


@command(
    "solve",
    "[pick=N] [within=GAP] | estimate [effort=N]",
    "find an equilibrium, or play by search",
    "solve",
    "solve within=0.1%",
    "solve estimate effort=100",
)
def solve_game(session: Session, words: Words) -> Result:
    """Finds play that nobody can improve on, without empty threats if it can. If it replaces a
    strategy that you changed, 'undo' brings that back. It finds one equilibrium, and says if there
    may be others; only in a small table does it pick the one with the highest total. pick=N takes
    the Nth that 'get equilibria' lists for the first layer.
    Where no exact method copes, it gives play that is near an equilibrium, with a proved gap,
    or says that it found none.
    within= asks for such a gap, and then slow methods stop there. Ctrl-C keeps the best so far.

    'solve estimate' returns at once, in any game, and proves nothing. Each move is then found by
    search when it is needed, with N playouts, and values come from playing games.
    """
    if words.accept("estimate", "play by search, at once"):
        return solve_by_search(session, words)
    given = words.settings(
        {
            "pick": counting("pick", "which equilibrium", 1, 10**6),
            "within": Setting("stop once no player can gain more than this", number),
        }
    )
    words.end()
    session.solve(pick := given.get("pick"), within := given.get("within", ZERO))
    game, strategy = session.game, session.strategy
    blocks = [headline(strategy, within), *Display(game).values(strategy)]
    data = {"values": start_values(strategy), "rounded": strategy.rounded, "sole": strategy.sole}
    if strategy.missed:
        return Result(data | {"contested": []}, blocks)
    if strategy.unattained:
        blocks.append(UNATTAINED)
    if contested := [game.label(key) for key in reversed(strategy.contested)]:
        more = f" and {len(contested) - 1:,} more" if contested[1:] else ""
        blocks.append(session.presenter.other_equilibria(contested[0] + more))
    elif not strategy.sole:
        blocks.append("Other equilibria may exist, with other values.")
    if not strategy.sole and game.rules_of_loops():
        blocks.append(
            "Play in this equilibrium depends only on the state. A game that repeats may have "
            "others, in which players reward or punish what went before."
        )
    if strategy.credible is False and pick:
        blocks.append("This one rests on an empty threat; 'verify credible' names it.")
    elif strategy.credible is False and not strategy.within:
        blocks.append(
            "It is subgame perfect, but no equilibrium was found whose moves off the path are all"
            " best under some belief. 'verify credible' names the moves."
        )
    return Result(data | {"contested": contested, "unattained": strategy.unattained}, blocks)


def solve_by_search(session: Session, words: Words) -> Result:
    from solvers.search.strategy import estimate

    setting = counting("effort", "playouts for a move", 1, MOST_EFFORT)
    effort = words.settings({"effort": setting}).get("effort")
    words.end()
    session.change(strategy := estimate(session.game, effort), "estimated")
    session.using(strategy)
    effort = strategy.finder.effort
    text = f"Ready to play by search, with {counted(effort, 'playout')} for a move."
    return Result({"effort": effort}, [text, dim("Try 'play', 'advise' or 'get value'.")])


def headline(strategy: Strategy, asked: Q) -> Block:
    if strategy.missed:
        return Styled("Not solved. This is the nearest play; 'verify' says where it fails.", "red")
    if not strategy.within:
        return Styled("Solved." if strategy.rounded else "Solved exactly.", "green")
    why = "" if asked else "Only an answer near an equilibrium was found. "
    if strategy.within > asked > 0:
        why = f"The tolerance of {bound(asked)} was not reached. "
    return Styled(f"{why}Solved to within {bound(strategy.within)}.", "yellow")


@command("verify", "[full] [credible]", "check the strategy exactly", "verify", "verify credible")
def verify_strategy(session: Session, words: Words) -> Result:
    """Works out the most that any one player gains by playing otherwise, from any layer on: the
    gap. The verdict is exact if it is 0, approximate up to 1e-20, bounded up to the tolerance that
    it was solved to, else exploitable. 'full' takes no shortcut and tries every option at every
    decision. 'credible' also says whether the strategy is subgame perfect and perfect Bayesian, and
    names any empty threats.
    """
    full = words.flag("full", FULL)
    credible = words.flag("credible", "also look for empty threats")
    full = full or words.flag("full", FULL)
    words.end()
    game = session.game
    if session.work.strategy.is_searched if session.work.strategy else is_beyond_proof(session):
        way_out = (
            "'solve' gives a strategy to prove"
            if game.affords(Need.SOLVING)
            else "'simulate' tries it out"
        )
        raise Illegal(
            "estimated play is found by search, a move at a time, and a proof needs all moves "
            f"at once; {way_out}"
        )
    if session.work.strategy is None:
        raise Illegal("there is no strategy to verify yet; 'solve' finds one")
    # A proof that the solver left behind is used once; any later `verify` works afresh.
    report, session.strategy.proof = session.strategy.proof, None
    if full or not isinstance(report, Report):
        report = verify(game, session.strategy, full=full)
    noise = FLOAT_GAP if report.verdict == "bounded" else TOLERANCE
    worst = worst_mistakes(session.strategy, report, SHOWN) if report.gap > noise else []
    session.work = session.work._replace(report=report)
    if report.verdict == "exact":  # whatever it was rounded from, it is an equilibrium
        proved = session.strategy
        proved.rounded, proved.within, proved.values = False, None, report.values
    if report.verdict != "exploitable":  # the verdict is the caveat
        session.footing.rounded = False
    blocks: list[Block]
    if report.verdict == "exact":
        everywhere = f"in any of the {game.count:,} layers" if game.count > 1 else "at all"
        blocks = [Styled(f"Exact: no player can gain anything, {everywhere}.", "green")]
    elif report.verdict == "approximate":
        most = decimal(report.gap * 101 / 100)  # so that rounding it cannot understate it
        blocks = [Styled(f"Approximate: no player can gain more than {most}.", "yellow")]
    elif report.verdict == "bounded":
        asked = bound(report.within or ZERO)
        text = (
            f"Bounded: no player can gain more than {bound(report.gap)}; the tolerance is {asked}."
        )
        blocks = [Styled(text, "yellow")]
    else:
        session.exploitable = True
        blocks = [
            Styled(
                f"Exploitable: from some layer on, a player can gain {game.amount(report.gap)}.",
                "red",
            ),
            Display(game).amount_table(
                ("player", "gain from the start"), report.gains, session.strategy.rounded
            ),
            *mistake_table(session.strategy, worst),
        ]
    data: dict[str, object] = {
        "verdict": report.verdict,
        "gap": report.gap,
        "gains": report.gains,
        "full": full,
        **({"within": report.within} if report.within else {}),
    }
    data["worst"] = [mistake_data(session.strategy, mistake) for mistake in worst]
    if credible:
        judged = credibility(session.strategy, report)
        stalls = [(mistake.place, mistake.decision) for mistake in worst]  # no one round shows them
        threats = judged.threats or (stalls if judged.refinement == "nash" else [])
        found = threat_report(session.strategy, judged._replace(threats=threats))
        return Result(data | found.data, [*blocks, *found.blocks])
    return Result(data, blocks)


def is_beyond_proof(session: Session) -> bool:
    return not session.game.affords(Need.SOLVING) and session.plays_by_search


def threat_report(strategy: Strategy, found: Credibility) -> Result:
    addresses = [address_of(strategy, *threat) for threat in found.threats]
    sentence, colour = CREDIBILITY[found.refinement]
    rows = [
        [address, Display(strategy.game).mix(at, strategy.plan(place)[at.slot])]
        for address, (place, at) in zip(addresses[:SHOWN], found.threats)
    ]
    blocks: list[Block] = [Styled(sentence, colour)]
    if rows and found.refinement != "none":
        blocks.append(Table(("empty threat at", "plays"), rows, "<<"))
        blocks += [dim(f"and at {len(addresses) - SHOWN:,} more")] if addresses[SHOWN:] else []
    return Result({"refinement": found.refinement, "threats": addresses}, blocks)


def mistake_table(strategy: Strategy, worst: Sequence[Mistake]) -> list[Block]:
    game, rows = strategy.game, []
    for mistake in worst:
        at, better, gain, _, place = mistake
        now = Display(game).mix(at, strategy.plan(place)[at.slot])
        address = address_of(strategy, place, at)
        rows.append([address, game.spoken(at, better), game.amount(gain), now])
    headings = "worst decisions", "better", "gain", "instead of"
    return ["", Table(headings, rows, "<<><")] if rows else []


def address_of(strategy: Strategy, place: Place, decision: Decision) -> str:
    game, (key, slot) = strategy.game, decision
    player = game.players[place.seating[game.layer(key).seat(slot)]]
    address = game.address(decision)
    return f"{address} {quote(f'for={player}')}" if strategy.own else address


def mistake_data(strategy: Strategy, mistake: Mistake) -> dict[str, object]:
    better = strategy.game.name(mistake.better)
    return {
        "decision": address_of(strategy, mistake.place, mistake.decision),
        "better": better,
        "gain": mistake.gain,
    }


@command(
    "exploit",
    "[exact]",
    "find each player's best reply to the strategy",
    "exploit",
    writes=True,
    lists=True,
)
def exploit(session: Session, words: Words) -> Result:
    """Shows what each player makes by their best reply while the others keep to the strategy, and
    the decisions where leaving the equilibrium earns most. It changes nothing; 'action reply
    DECISION' asks the reply.
    """
    game, display = session.game, session.read_display(words)
    words.end()
    reply, report = session.reply, session.report
    bests = dict(zip(game.players, report.bests[game.start]))
    rows = [
        [player, *map(display.payoff, (best - gain, best, gain))]
        for (player, best), gain in zip(bests.items(), report.gains.values())
    ]
    blocks: list[Block] = [Table(("player", "now", "best reply", "gain"), rows)]
    differences = {}
    for seat, player in enumerate(game.players):
        found = [
            (each, reply.plan(each.place)[each.decision.slot]) for each in reply.departures(seat)
        ]
        differences[player] = [
            {"decision": game.address(each.decision), "reply": named(game, mix), "gain": each.gain}
            for each, mix in found
        ]
        rows = [
            [
                game.address(at),
                display.chance(weight),
                display.mix(at, mix),
                display.payoff(gain),
                display.mix(at, reply.usual[at]),
            ]
            for (at, _, gain, weight, _), mix in found[:SHOWN]
        ]
        if rows:
            blocks += ["", bold(f"Where {player} leaves the equilibrium")]
            blocks.append(
                Table(("decision", "arises", "reply", "gain", "instead of"), rows, "<><><")
            )
        if found[SHOWN:]:
            blocks.append(dim(f"and at {len(found) - SHOWN:,} more"))
    if not any(differences.values()):
        blocks.append(no_departures(session))
    return Result({"gains": report.gains, "values": bests, "differences": differences}, blocks)


def no_departures(session: Session) -> str:
    """What to say if no best reply gains noticeably by leaving the solved play."""
    if max(session.report.gains.values()) <= TOLERANCE:
        return "No player can do better than to play the equilibrium."
    if session.strategy is session.equilibrium:
        return "The gain is spread over many decisions; 'verify' names the worst."
    return "The best reply is to go back to the equilibrium; 'verify' says where."
