"""What one player sees of a game as it goes."""

from collections.abc import Iterator, Sequence

from analysis.course import Moment, seat_of
from games.bluff import Mia
from mia import TRUST, Claiming
from model.game import Game
from model.layer import Decision, Simultaneous
from repl.layout import Block, Picture

PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3×3 grid


def dice(faces: Sequence[int]) -> Picture:
    def row(face: int, at: int) -> str:
        return " ".join("●" if str(3 * at + column) in PIPS[face] else " " for column in range(3))

    middle = [[" ".join(f"│ {row(face, at)} │" for face in faces)] for at in range(3)]
    top, bottom = ([" ".join([f"{a}───────{b}"] * len(faces))] for a, b in ("┌┐", "└┘"))
    return Picture([top, *middle, bottom] if faces else [])


def narrate(game: Game, moment: Moment, player: int) -> Iterator[Block]:
    """The latest step, as far as the player may know of it."""
    place, layer, past, onward = moment
    mine = seat_of(game, place, player)

    def who(seat: int) -> str:
        return "You" if seat == mine else game.players[(seat + place.turn) % len(game.players)]

    def does(seat: int, verb: str) -> str:
        verb, _, rest = verb.partition(" ")
        return f"{who(seat)[0].upper()}{who(seat)[1:]} {verb}{'s' * (seat != mine)} {rest}".strip()

    if isinstance(layer, Simultaneous):
        if onward:
            moves = (
                f"{does(seat, 'pick')} {game.name(move)}." for seat, move in zip(layer.actors, past)
            )
            event = game.event(layer.key, past[-1])
            yield f"{' '.join(moves)} Result: {event}."
        return

    assert isinstance(layer, Claiming) and isinstance(game, Mia)
    roll, name = past[0], game.dice.name
    if len(past) == 1 and mine == 0:
        yield dice(game.dice.pips(roll))
    elif len(past) == 2:
        blind = ", blind, after a second roll" * layer.round.blind(past[1])
        yield f"{does(0, 'claim')} {name(layer.round.claim(past[1]))}{blind}."
    elif len(past) == 3:
        answer = game.spoken(Decision(layer.key, layer.round.slot(past[1])), past[2])
        yield f"{does(1, answer)}."
    if onward and past[2] != TRUST:
        roll = past[3] if past[3:] else roll
        true = roll >= layer.round.claim(past[1])
        yield dice(game.dice.pips(roll) if mine != 0 or past[3:] else ())
        verdict = "the claim holds" if true else "a lie"
        yield f"The roll was {name(roll)}: {verdict}. {does(true, 'lose')}."
