"""The commands that only Liar's Dice and Perudo have."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from model.errors import Illegal, Invalid, cite
from model.layer import Decision
from model.numbers import Q
from model.numerals import counted, percent, whole
from model.progress import track
from model.words import Setting, Words, counting
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, bold, dim

if TYPE_CHECKING:
    from games.liars_dice.round import DiceBid
    from games.liars_dice.table_round import Ladder

MOST_DICE = 200
RULE_DICE = (
    2_400  # the starting dice of all matches against one kind of friend; this bounds the time
)
RULE_FRIENDS = "ordinary", "nervous", "trusting", "bluffer", "odds"


@command(
    "odds",
    "[BID] [hand=DICE] [dice=N] [exact]",
    "Liar's Dice: the chance that a bid holds",
    "odds 4x5 hand=5,5,1,3,2 dice=20",
)
def odds(session: Session, words: Words) -> Result:
    """From your own dice alone, among N dice in all. Unless given, the hand and the dice are those
    of the match that 'advise' or 'play' has under way, or else as many as the game starts with.
    There the BID may be left out. Also lists the lowest raise on each face.
    """
    from analysis.liars_dice.odds import chance_to_hold, safest_raises
    from games.liars_dice.round import LiarsDice, spoken_bid

    if not isinstance(rules := session.game.built_from, LiarsDice):
        raise Illegal("odds are for bids on dice; try 'load game perudo' or 'load game liars-dice'")
    ladder, held, standing = in_play(session)
    sides = rules.sides

    def read_hand(text: str) -> list[int]:
        is_joined = text.isdigit() and sides < 10  # as in 55132
        return [whole(die, "a die", 1, sides) for die in (text if is_joined else text.split(","))]

    given = words.settings(
        {
            "hand": Setting("your own dice, as in 5,5,1", read_hand),
            "dice": counting("dice", "how many there are in all", 1, MOST_DICE),
        }
    )
    usual, display = ladder.dice if ladder else sum(rules.counts), session.read_display(words)
    faces = range(1, rules.sides + 1)
    bids = ((f"{count}x{face}", "a bid") for count in range(1, usual + 1) for face in faces)
    if standing and not words.rest and not words.probing:
        words.rest = [str(standing)]
    typed = words.phrase("the bid, such as 4x5,", bids)
    hand, dice = given.get("hand", held), given.get("dice", usual)
    if len(hand) > dice:
        raise Illegal(f"your hand has {len(hand)} dice, but there are {dice} in all; give dice=N")
    if not (bid := spoken_bid(typed)):
        raise Invalid(f"{cite(typed)} is no bid; write a count and a face, as in 4x5")
    whole(str(bid.dice), "the count", 1, MOST_DICE)
    whole(str(bid.face), "the face", 1, rules.sides)
    if bid.dice > dice:
        raise Illegal(f"{bid} takes more than the {dice} dice in play; give their number as dice=N")
    rules, is_palifico = ladder.rules if ladder else rules, bool(ladder and ladder.is_palifico)
    holds = chance_to_hold(rules, bid, hand, dice)
    raises = {
        str(each): chance
        for each, chance in safest_raises(rules, bid, hand, dice).items()
        if each.face == bid.face or not is_palifico
    }
    rows = [[name, display.chance(chance)] for name, chance in raises.items()]
    mine = f"holding {' '.join(map(str, hand))}" if hand else "with no hand given"
    blocks: list[Block] = [
        f"Among {counted(dice, 'die', 'dice')}{' in a palifico round' * is_palifico}, {mine}, "
        f"{bid} holds with chance {display.chance(holds)}, "
        f"so liar wins with {display.chance(1 - holds)}.",
        Table(("safest raises", "holds"), rows) if rows else "No raise is left.",
        dim("This goes by your dice alone, and not by what the bids give away."),
    ]
    data = {"bid": str(bid), "chance": holds, "raises": raises, "dice": dice, "hand": [*hand]}
    return Result(data, blocks)


def in_play(session: Session) -> "tuple[Ladder | None, Sequence[int], DiceBid | None]":
    """At a table: the bids of the round under way, the user's hand, and the last bid."""
    from dialogues.liars_dice.match import RoundSoFar
    from games.liars_dice.table import DiceTable

    if not isinstance(game := session.game, DiceTable):
        return None, (), None
    now = session.under_way[1] if session.under_way and session.under_way[0] is game else None
    if isinstance(now, Decision):
        round, hand, bids = game.view(now)
        now = RoundSoFar(round.key, hand, bids)
    start, held, bids, *_ = now or RoundSoFar(game.start)
    return game.layer(start).ladder, held or (), bids[-1] if bids else None


def rule_of_thumb(session: Session) -> Result:
    from analysis.liars_dice.coach import RULE_OF_THUMB, TableCoach
    from analysis.liars_dice.friends import FRIENDS, matches_won

    coach = session.coach
    assert isinstance(coach, TableCoach)
    game = coach.game
    lines = coach.rule_in_words()
    matches = RULE_DICE // sum(coach.game.start.dice)
    wins = {
        kind: matches_won(game, RULE_OF_THUMB, FRIENDS[kind].play, matches)
        for kind in track(RULE_FRIENDS, "Playing matches", len(RULE_FRIENDS))
    }
    rows: list[list[Cell]] = [
        [kind, percent(x.mean, 0), f"±{100 * float(x.margin or 0):.0f}", dim(FRIENDS[kind].about)]
        for kind, x in wins.items()
    ]
    blocks: list[Block] = [
        Table((), [[f"{at}.", bold(line)] for at, line in enumerate(lines, 1)], "<", gap=1),
        "",
        Table(("against", "it wins", "", ""), rows, "<><"),
        dim(
            f"Estimated from {matches:,} matches each, against a table of made-up friends. A fair "
            f"share is {percent(Q(1, len(game.players)))}. Play that never mixes can be exploited."
        ),
    ]
    means = {kind: float(found.mean) for kind, found in wins.items()}
    return Result({"rule": lines, "wins": means, "estimated": True}, blocks)
