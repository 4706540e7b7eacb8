"""Keeping a record of play, and learning from it."""

from pathlib import Path

from model.errors import Illegal, listing
from model.numbers import ZERO
from model.numerals import counted
from model.words import Words
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, bold, dim


@command("log", "PATH", "keep a record of play, across evenings", "log evenings.jsonl")
def open_log(session: Session, words: Words) -> Result:
    """Opens or starts a record. Each finished round of 'play' and 'advise' is added at once, as
    you saw it, under the players' names. One file may hold several games; only the rounds under
    the loaded game's rules are used. In Mia and Perudo they carry over to other tables.
    """
    path = words.path()
    words.end()
    record, game = session.record, session.work.game
    added, broken = record.open(Path(path).expanduser().absolute())
    if broken:
        lines = listing(map(str, broken), "and")
        session.note(f"In {path}, line {lines} is cut short or damaged; the rest is kept.")
    own = len(session.rounds()) if game else len(record.entries)
    others = len(record.entries) - own
    data = {"path": path, "rounds": own, "other": others, "added": added, "broken": broken}
    held = counted(own, "round") + (" of this game" if game else "")
    said = [f"Wrote the {counted(added, 'round')} played so far."] if added else []
    said.append(f"Logging to {path}, which holds {held}.")
    if others:
        said.append(f"It also holds {counted(others, 'round')} under other rules, kept apart.")
    return Result(data, said)


@command(
    "review",
    "[PLAYER]",
    "a player's frequencies, habit and leaks",
    "review",
    "review second",
    writes=True,
    lists=True,
)
def review_player(session: Session, words: Words) -> Result:
    """Draws on the rounds of 'play' and 'advise', and on the log if one is open. Left out, the
    player is you, as you last sat. For anyone else it ends with how to beat them. 'set habit
    learned for=PLAYER' makes the fit their strategy.
    """
    from analysis.learning.review import ENOUGH_ROUNDS
    from repl.presenters.reviews import changes, fit_in_words, frequency_table, price_in_words

    game = session.game
    word = words.maybe((player, "review this player") for player in game.players)
    player = None if word is None else game.read_player(word)
    words.end()
    last = session.record.last_observer(session.coach) or game.players[0]
    if player is None:
        if last not in game.players:
            raise Illegal(f"you last played as {last}, who is not in this game; name a player")
        player = game.players.index(last)
    name = game.players[player]
    if own := session.presenter.own_review(name, session.rounds(), is_user=name == last):
        return own
    review, count = session.review(player)
    blocks: list[Block] = [
        bold(f"{review.name}, in {counted(count, 'round')}"),
        *frequency_table(review),
    ]
    data: dict[str, object] = {
        "player": review.name,
        "rounds": count,
        "enough": count >= ENOUGH_ROUNDS,
        "frequencies": {
            each.trait.did: {key: getattr(each, key) for key in each._fields[1:]}
            for each in review.frequencies
        },
    }
    if any(x.advised and x.players[x.seat] == review.name for r in session.rounds() for x in r):
        blocks.append(dim("Moves that followed 'practical', 'adapt' or 'reply' are left out."))
    if count < ENOUGH_ROUNDS:
        few = f"Too few rounds to fit a habit: it takes {ENOUGH_ROUNDS}, from 'play' or 'advise'."
        return Result(data, [*blocks, few])
    flaws, advice = review.flaws(), changes(review)
    cost = review.gives_away(flaws) if flaws else ZERO
    data |= {
        "habits": {fit.habit: fit.certainty for fit in flaws},
        "changes": advice,
        "gives_away": cost,
    }
    blocks.append(
        f"{fit_in_words(review)} {price_in_words(review, cost if flaws else None)}".strip()
    )
    if review.name != last:
        tips = (
            session.coach.how_to_beat(review) if flaws else ["No habit shows; keep to the advice."]
        )
        data["how_to_beat"] = tips
        blocks += "", bold(f"How to beat {review.name}"), *tips
    elif flaws:
        blocks += "", bold("What would help most")
        blocks += (f"{at}. {change}" for at, change in enumerate(advice, 1))
    return Result(data, blocks)
