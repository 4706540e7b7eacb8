"""Help on commands, games and topics."""

import re
from collections.abc import Sequence

from games.catalogue import ALIASES as GAME_ALIASES
from games.catalogue import CATALOGUE, EXAMPLES, SHIPPED_EXAMPLES, example_names, read_game
from model.errors import closest, unknown
from model.words import Words, plain
from repl.commands.course import COURSE
from repl.registry import (
    ALIASES,
    COMMANDS,
    Command,
    command,
    objects,
    offers,
    probe,
    read_verb,
    verbs,
)
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Styled, Table, bold, dim

MOST_DETAILED = 3  # commands that share a verb; more are only listed
OVERVIEW = {  # by what people come to do
    "Start": {
        "load game, help games": "choose a game; list them all",
        "solve, verify": "find an equilibrium; prove it",
        "get game, get value": "its rules; what each player can expect",
    },
    "Play": {
        "advise, advise practical": "moves at a real game; ones to beat friends",
        "get rule, odds": "Mia on a beer mat; whether a dice bid holds",
        "play, log, review, resume": "practise; keep a record; find leaks; go on",
    },
    "Ask": {
        "action, explain": "what to do at one decision; why",
        "get strategy": "every decision (also get thresholds)",
        "get calls, get claims": "Mia's tables (also get pc_nn, get pn_nd)",
        "get layers, get outcomes": "each situation's value; a standoff's pacts",
        "set, exploit, undo": "set a move or habit; beat it; take it back",
    },
    "Teach": {
        "get matrix, get tree": "the table of payoffs; the tree of moves",
        "get dominance, get replies": "a student's working (also explain layer)",
        "get equilibria, get maximin": "every one (also get correlated); the safe",
        "get range, get formula": "for which x does it hold? the answer in x",
    },
    "Design": {
        "option, sweep, compare": "change the rules (also reload); try many",
        "get balance, get skill": "what matters; how deep (also simulate)",
    },
    "Keep": {
        "store file, load file": "save the game and strategy; open a save",
        "export, history": "a crib sheet, an app, files; what you typed",
        "... to=PATH": "any table or figure: md tex csv svg png pdf",
    },
}
TOPICS = {  # words that are no commands, with the command whose help explains them
    **dict.fromkeys(("habit", "habits"), "set"),
    **dict.fromkeys(("adapt", "reply", "practical", "why"), "advise"),
    **dict.fromkeys(("options", "rules"), "option"),
    **dict.fromkeys(("nash", "pure", "symmetric", "subgame", "subgame-perfect"), "get equilibria"),
    **dict.fromkeys(("minimax", "maxmin", "security"), "get maximin"),
    **dict.fromkeys(("dominant", "dominated"), "get dominance"),
    **dict.fromkeys(("letter", "letters", "parameter"), "get formula"),
}
FILES = (
    "to=PATH after get, explain, exploit, review, sweep or compare also writes what is shown. The "
    "file's ending picks Markdown (.md), LaTeX (.tex), a spreadsheet (.csv) or a figure (.svg, "
    ".png or .pdf). 'export' writes crib sheets and Gambit's files."
)
FILE_WORDS = (
    "to",
    "to=",
    "latex",
    "tex",
    "markdown",
    "figure",
    "figures",
    "plot",
    "svg",
    "png",
    "pdf",
)


def family(verb: str) -> list[Command]:
    return [each for name, each in COMMANDS.items() if name.split()[0] == verb]


@command(
    "help",
    "[WORD]",
    "list the commands, or explain one",
    "help games",
    "help mia",
    "help examples",
    "help crib",
)
def show_help(session: Session, words: Words) -> Result:
    """Takes a command, a game, or any word to look for.

    Several commands fit on a line, with ; between them, and # starts a comment. Numbers may be
    written 1/6, 0.25 or 25%, and are read exactly.
    """
    if not words.rest and not words.probing:
        return overview()
    if words.accept("games", "every game, with an example"):
        words.end()
        return games()
    if words.accept("examples", "the files that come with the shell"):
        words.end()
        return examples()
    word = plain(words.rest[0]) if words.rest else ""
    if word in TOPICS:
        words.rest[:] = TOPICS[word].split()
    elif (
        word and not words.probing and word not in (*verbs(), *ALIASES) and (page := on_topic(word))
    ):
        return page
    verb = read_verb(words)
    found = family(verb)
    if len(found) > 1 and (words.rest or words.probing):
        found = [COMMANDS[f"{verb} {words.choose('topic', objects(verb))}"]]
    words.rest.clear()  # 'help load game mia' gets the help on 'load game'
    words.end()
    return explained(found)


def explained(found: Sequence[Command]) -> Result:
    blocks = [block for each in found for block in ("", *details(each))][1:]
    if len(found) > MOST_DETAILED:
        listed = (each for each in found if not each.summary.startswith("the same as"))
        rows: list[list[Cell]] = [[Styled(each.name, "cyan"), each.summary] for each in listed]
        blocks = [Table((), rows, "<"), dim(f"'help {found[0].name}' says more, and so on.")]
    return Result({"commands": [about(each) for each in found]}, blocks)


def on_topic(word: str) -> Result | None:
    """The page of a game with that name or option, or the commands that mention the word."""
    if (name := GAME_ALIASES.get(word, word)) in CATALOGUE:
        return on_game(name)
    if page := next((page for words, page in COURSE.items() if word in words.split()), None):
        commands = [each for name, each in COMMANDS.items() if f"'{name}" in page]
        return Result({"commands": [*map(about, commands)], "text": page}, [page])
    if word in FILE_WORDS:
        return Result({"commands": [about(c) for c in COMMANDS.values() if c.writes]}, [FILES])
    if named := [each for each in COMMANDS.values() if word in each.name.split()]:
        return explained(named)
    option = f"{word.removesuffix('=')}="
    if game := next((name for name in CATALOGUE if option in options_of_game(name)), None):
        return on_game(game)
    pattern = re.compile(rf"\b{re.escape(word)}s?\b", re.IGNORECASE)
    found = [c for c in COMMANDS.values() if pattern.search(" ".join([c.summary, *paragraphs(c)]))]
    if not found and closest(word, [*verbs(), *CATALOGUE]) in CATALOGUE:
        raise unknown("game", word, CATALOGUE)
    return explained(found) if found else None


def options_of_game(name: str) -> dict[str, str]:
    """What Tab would offer after the game's name, such as `lives=`, with its description."""
    typed = [name, *(word for word in CATALOGUE[name].example.split()[:1] if "=" not in word)]
    return {word: text for word, text in offers(probe(read_game, typed, "")) if word.endswith("=")}


def on_game(name: str) -> Result:
    entry = CATALOGUE[name]
    options = [[f"  {word}", text] for word, text in options_of_game(name).items()]
    blocks: list[Block] = [
        bold(f"load game {name} {entry.usage}"),
        f"{entry.about[0].upper()}{entry.about[1:]}. Once loaded, 'get game' gives its rules.",
        *([entry.more] if entry.more else []),
        Table((), options, "<"),
        Styled(f"  load game {name} {entry.full_example}", "cyan"),
    ]
    namesakes = [each for each in COMMANDS.values() if each.name == f"get {name}"]
    blocks += [block for each in namesakes for block in ("", *details(each))]
    return Result({"commands": list(map(about, [COMMANDS["load game"], *namesakes]))}, blocks)


def examples() -> Result:
    names = example_names()
    return Result(
        {"examples": names, "folder": str(SHIPPED_EXAMPLES)},
        [
            f"These come with the shell: {', '.join(names)}.",
            Styled(f"  load game python {EXAMPLES.as_posix()}/treasure.py", "cyan"),
            f"That path works from any folder. To copy one, find it in {SHIPPED_EXAMPLES}",
        ],
    )


def overview() -> Result:
    rows: list[list[Cell]] = [
        [bold("" if at else task), Styled(names, "cyan"), text]
        for task, commands in OVERVIEW.items()
        for at, (names, text) in enumerate(commands.items())
    ]
    more = dim("'help WORD' explains a command, a game or a topic. 'exit' leaves.")
    return Result({"commands": list(map(about, COMMANDS.values()))}, [Table((), rows, "<"), more])


def games() -> Result:
    examples = {name: f"load game {name} {each.example}" for name, each in CATALOGUE.items()}
    rows: list[list[Cell]] = [
        [bold(name), each.about, Styled(examples[name], "cyan")] for name, each in CATALOGUE.items()
    ]
    data = [
        {"name": name, "about": each.about, "usage": each.usage, "example": examples[name]}
        for name, each in CATALOGUE.items()
    ]
    more = dim(
        "Put docs/examples/ before these file names: that works from any folder. "
        "'help NAME' says more."
    )
    return Result({"games": data}, [Table((), rows, "<"), more])


def paragraphs(each: Command) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in (each.run.__doc__ or "").split("\n\n")]


def about(each: Command) -> dict[str, object]:
    text = " ".join(paragraphs(each))
    return {"usage": each.usage, "summary": each.summary, "help": text, "examples": each.examples}


def details(each: Command) -> list[Block]:
    usages = [[f"  {name}", entry.usage] for name, entry in CATALOGUE.items()]
    return [
        bold(each.usage),
        *([Table((), usages, "<")] if each.name == "load game" else []),
        *paragraphs(each),
        *(Styled(f"  {example}", "cyan") for example in each.examples),
    ]
