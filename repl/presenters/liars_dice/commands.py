"""The command that only Liar's Dice and Perudo have."""

import re

from model.errors import Illegal, Invalid, cite
from model.numerals import whole
from model.words import Setting, Words, counting
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Table, dim

MOST_DICE = 200


@command(
    "odds",
    "BID [hand=DICE] [dice=N] [exact]",
    "Liar's Dice: the chance that a bid holds",
    "odds 4x5 hand=5,5,1,3,2 dice=20",
)
def odds(session: Session, words: Words) -> Result:
    """From your own dice alone, among N dice in all; unless given, as many as the game has. Also
    lists the lowest raise on each face. It needs no solving, so it serves a table of any size.
    """
    from analysis.liars_dice.odds import chance_to_hold, safest_raises
    from games.liars_dice.round import DiceBid, LiarsDice

    if not isinstance(rules := session.game.built_from, LiarsDice):
        raise Illegal("odds are for bids on dice; try 'load game perudo' or 'load game liars-dice'")

    def read_hand(text: str) -> list[int]:
        is_joined = text.isdigit() and rules.sides < 10  # as in 55132
        return [
            whole(die, "a die", 1, rules.sides) for die in (text if is_joined else text.split(","))
        ]

    given = words.settings(
        {
            "hand": Setting("your own dice, as in 5,5,1", read_hand),
            "dice": counting("dice", "how many there are in all", 1, MOST_DICE),
        }
    )
    display, counts = session.read_display(words), range(1, sum(rules.counts) + 1)
    bids = ((f"{count}x{face}", "a bid") for count in counts for face in range(1, rules.sides + 1))
    typed = words.take("the bid, such as 4x5,", bids)
    words.end()
    hand, dice = given.get("hand", []), given.get("dice", sum(rules.counts))
    if len(hand) > dice:
        raise Illegal(f"your hand has {len(hand)} dice, but there are {dice} in all; give dice=N")
    if not (parts := re.fullmatch(r"(\d+)x(\d+)", rules.spelling(typed.lower()))):
        raise Invalid(f"{cite(typed)} is no bid; write a count and a face, as in 4x5")
    bid = DiceBid(
        whole(parts[1], "the count", 1, MOST_DICE), whole(parts[2], "the face", 1, rules.sides)
    )
    if bid.dice > dice:
        raise Illegal(f"{bid} takes more than the {dice} dice in play; give their number as dice=N")
    holds = chance_to_hold(rules, bid, hand, dice)
    raises = {str(each): chance for each, chance in safest_raises(rules, bid, hand, dice).items()}
    rows = [[name, display.chance(chance)] for name, chance in raises.items()]
    blocks: list[Block] = [
        f"{bid} holds with chance {display.chance(holds)}, "
        f"so liar wins with {display.chance(1 - holds)}.",
        Table(("safest raises", "holds"), rows) if rows else "No raise is left.",
        dim("This goes by your dice alone, and not by what the bids give away."),
    ]
    return Result({"bid": str(bid), "chance": holds, "raises": raises}, blocks)
