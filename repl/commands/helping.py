"""Help, history and leaving."""

from games.catalogue import CATALOGUE
from model.numerals import whole
from model.words import Words
from repl.registry import COMMANDS, Command, command, objects, read_verb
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
        "play, log, review": "practise; keep a record; find the leaks",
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
        "get equilibria": "list every one (also get correlated)",
    },
    "Design": {
        "option, reload": "change the rules; read your file again",
        "sweep, compare": "solve across settings; two side by side",
        "get balance, simulate": "how often each move is used; sample games",
    },
    "Keep": {
        "store file, load file": "save the game and strategy; open a save",
        "export, history": "a crib sheet, CSV or Gambit; what you typed",
        "... to=PATH": "any table or figure: md tex csv svg png pdf",
    },
}
TOPICS = {  # words that are no commands, and whose help explains them
    **dict.fromkeys(CATALOGUE, "load game"),
    **dict.fromkeys(("habit", "habits"), "set"),
    **dict.fromkeys(("adapt", "reply", "practical", "why"), "advise"),
}


def family(verb: str) -> list[Command]:
    return [each for name, each in COMMANDS.items() if name.split()[0] == verb]


@command("help", "[COMMAND]", "list the commands, or explain one", "help games", "help load game")
def show_help(session: Session, words: Words) -> Result:
    """Several commands fit on a line, with ; between them, and # starts a comment. Numbers may be
    written 1/6, 0.25 or 25%, and are read exactly.
    """
    if not words.rest and not words.probing:
        return overview()
    if words.accept("games", "every game, with an example"):
        words.end()
        return games()
    if words.rest and (topic := TOPICS.get(words.rest[0].casefold())):
        words.rest[:] = topic.split()
    verb = read_verb(words)
    found = family(verb)
    if len(found) > 1 and (words.rest or words.probing):
        found = [COMMANDS[f"{verb} {words.choose('topic', objects(verb))}"]]
    words.rest.clear()  # 'help load game mia' gets the help on 'load game'
    words.end()
    blocks = [block for each in found for block in ("", *details(each))][1:]
    if len(found) > MOST_DETAILED:
        rows: list[list[Cell]] = [[Styled(each.name, "cyan"), each.summary] for each in found]
        blocks = [Table((), rows, "<"), dim(f"'help {found[0].name}' says more, and so on.")]
    return Result({"commands": [about(each) for each in found]}, blocks)


def overview() -> Result:
    rows: list[list[Cell]] = [
        [bold("" if at else task), Styled(names, "cyan"), text]
        for task, commands in OVERVIEW.items()
        for at, (names, text) in enumerate(commands.items())
    ]
    more = dim("'help COMMAND' says more, with examples. 'exit' leaves.")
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
        "'help load game' lists the options."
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


@command("history", "[N]", "the last commands typed at the prompt", "history 5")
def history(session: Session, words: Words) -> Result:
    """Shows the last 20, or N. They are kept in ~/.mia_shell_history; Up and Ctrl-R recall them."""
    count = whole(words.maybe() or "20", "the number of commands", 1, 5_000)
    words.end()
    lines = list(enumerate(session.history(), 1))[-count:]
    rows: list[list[str | Styled]] = [[dim(str(number)), line] for number, line in lines]
    return Result({"history": [line for _, line in lines]}, [Table((), rows, "><")])


@command("exit", "", "leave the shell", "exit")
def leave(session: Session, words: Words) -> Result:
    """Ctrl-D does the same. At the prompt both ask before changes or a long solve are lost."""
    words.end()
    return Result({})
