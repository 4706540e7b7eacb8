"""Commands: how they are declared, found, run and completed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from model.errors import MiaError, Misworded, cite, unknown
from model.words import Probed, Words, quote
from repl.result import Result
from repl.session import Reader, Session

Function = Callable[[Session, Words], Result]


class Command(NamedTuple):
    name: str  # one word, or two
    usage: str
    summary: str
    examples: Sequence[str]
    run: Function  # reads all its words, calls `words.end()`, and only then acts
    writes: bool  # whether it takes to=PATH
    draws: bool  # whether that may be a figure
    lists: bool  # whether it needs the game listed


class Leave(Exception):
    """Raised to end the shell."""


COMMANDS: dict[str, Command] = {}
APART_FROM_THE_GAME = ("load", "reload", "undo", "help", "history", "log", "exit")
ALIASES = {"quit": "exit", "?": "help", "save": "store"}


def command(
    name: str,
    usage: str,
    summary: str,
    *examples: str,
    writes: bool = False,
    draws: bool = False,
    lists: bool = False,
) -> Callable[[Function], Function]:
    """Declare a command. Its function's docstring is its help."""

    def register(function: Function) -> Function:
        to_file = writes or draws or name.startswith("get ")
        full_usage = " ".join(filter(None, [name, usage, "[to=PATH]" if to_file else ""]))
        COMMANDS[name] = Command(
            name, full_usage, summary, examples, function, to_file, draws, lists
        )
        return function

    return register


def verbs() -> dict[str, str]:
    """Each first word, with its summary or with the words that can follow it."""
    return {
        verb: COMMANDS[verb].summary if verb in COMMANDS else ", ".join(objects(verb))
        for verb, *_ in map(str.split, COMMANDS)
    }


def objects(verb: str) -> dict[str, str]:
    names = (name for name in COMMANDS if name.startswith(f"{verb} "))
    return {name.split()[1]: COMMANDS[name].summary for name in names}


def read_verb(words: Words) -> str:
    word = words.take("a command", verbs().items())
    verb = ALIASES.get(word.casefold(), word.casefold())
    if verb in verbs():
        return verb
    for name in COMMANDS:
        if name.endswith(f" {verb}"):
            raise MiaError(f"unknown command {cite(word)}; did you mean '{name}'?")
    raise unknown("command", word, verbs(), otherwise="type 'help' for the list")


def find(words: Words) -> Command:
    verb = read_verb(words)
    if verb in COMMANDS:
        return COMMANDS[verb]
    if verb != "get" and len(words.rest) == 1 and words.rest[0].casefold() not in objects(verb):
        kind = "file" if verb == "store" or "." in words.rest[0] else "game"
        meant = f"{verb} {kind} {quote(words.rest[0][:200])}"
        raise MiaError(f"'{verb}' needs a kind; did you mean '{meant}'?")
    return COMMANDS[f"{verb} {words.choose(f'thing to {verb}', objects(verb))}"]


def dispatch(session: Session, words: Words) -> tuple[str, Result]:
    found = find(words)
    if not words.probing and found.name.split()[0] not in APART_FROM_THE_GAME:
        session.check_the_file()
    if found.lists and session.work.game and not session.game.is_listed:
        if words.probing:
            raise Probed
        session.list_game(f"'{found.name}'")
    if not (found.writes and (path := read_destination(words))) or words.probing:
        return found.name, run(found, session, words)

    from repl import outputs

    outputs.check(path, found.name, found.draws)
    path = session.target(path)
    result = run(found, session, words)
    document = [*(result.document or result.blocks), *session.caveats()]
    figure = result.figure
    if figure and session.footing.is_estimated:
        figure = partial(outputs.marked_as_estimated, figure)
    if remark := outputs.write(result._replace(document=document, figure=figure), path):
        session.note(remark)
    return found.name, Result({**result.data, "path": path}, [*result.blocks, f"Wrote {path}."])


def read_destination(words: Words) -> str | None:
    """Take `to=PATH` from the words. A path has a file ending, unlike the `to=61` of a range."""
    if words.stub.casefold().startswith("to="):
        words.path_after = "to="
    if (
        words.rest[-2:-1] == ["to"]
        and re.fullmatch(r".+\.[a-z]+", words.rest[-1])
        and not words.probing
    ):
        raise Misworded(f"a file goes after to=; try {cite(f'to={words.rest[-1]}')}")
    for word in words.rest:
        if re.fullmatch(r"to=.*\.[a-z]+", word, re.IGNORECASE):
            words.rest.remove(word)
            return word[3:]
    return None


def run(found: Command, session: Session, words: Words) -> Result:
    """Run a command, and if its words cannot be read, retry with each keyword as a plain name.

    A game may call a move or a player `exact` or `reply`. The retry is safe, because a command does
    nothing before `words.end()`.
    """
    typed = list(words.rest)
    try:
        return found.run(session, words)
    except MiaError as error:
        for keyword in () if words.ended or words.probing else words.keywords:
            retry = Words(typed, literal=keyword)
            try:
                return found.run(session, retry)
            except MiaError:
                if retry.ended:
                    raise
        if isinstance(error, Misworded):
            raise Misworded(f"{error}; usage: {found.usage}") from None
        raise


def probe(reader: Reader, typed: Iterable[str], stub: str) -> Words:
    """Run a reader up to the word being typed, to learn what could stand there."""
    words = Words(typed, stub)
    with suppress(Probed, MiaError):
        reader(words)
    return words


def offers(words: Words) -> Iterator[tuple[str, str]]:
    """What a probe found that fits its stub."""
    stub, seen = words.stub.casefold(), set()
    for word, about in (offer for offers in words.offers for offer in offers):
        if word.casefold().startswith(stub) and word not in seen:
            seen.add(word)
            yield word, about
