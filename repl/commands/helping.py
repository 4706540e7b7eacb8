"""Help, history and leaving."""

from games.catalogue import CATALOGUE
from model.numerals import whole
from model.words import Words
from repl.commands import FAMILIES
from repl.layout import Block, Styled, Table, bold, dim
from repl.registry import COMMANDS, Command, Result, command, objects, read_verb
from repl.session import Session


def family(verb: str) -> list[Command]:
    return [each for name, each in COMMANDS.items() if name.split()[0] == verb]


@command("help", "[COMMAND]", "list the commands, or explain one", "help", "help load game")
def show_help(session: Session, words: Words) -> Result:
    """Several commands fit on a line, with ; between them, and # starts a comment. Numbers may be
    written 1/6, 0.25 or 25%, and are read exactly.
    """
    if not words.rest and not words.probing:
        return overview()
    verb = read_verb(words)
    found = family(verb)
    if len(found) > 1 and (words.rest or words.probing):
        found = [COMMANDS[f"{verb} {words.choose('topic', objects(verb))}"]]
    words.rest.clear()  # 'help load game mia' gets the help on 'load game'
    words.end()
    blocks = [block for each in found for block in ("", *details(each))][1:]
    return Result({"commands": [about(each) for each in found]}, blocks)


def overview() -> Result:
    listed = {
        topic: [
            each
            for file in files
            for each in COMMANDS.values()
            if each.run.__module__.endswith(f".{file}")
        ]
        for topic, files in FAMILIES.items()
    }
    rows = [
        (bold("" if at else topic), Styled(each.name, "cyan"), each.summary)
        for topic, commands in listed.items()
        for at, each in enumerate(commands)
    ]
    data = {"commands": [about(each) for commands in listed.values() for each in commands]}
    return Result(data, [Table((), rows, "<"), dim("'help COMMAND' says more, with examples.")])


def paragraphs(each: Command) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in (each.run.__doc__ or "").split("\n\n")]


def about(each: Command) -> dict[str, object]:
    text = " ".join(paragraphs(each))
    return {"usage": each.usage, "summary": each.summary, "help": text, "examples": each.examples}


def details(each: Command) -> list[Block]:
    games = [[f"  {name} {entry.usage}", entry.about] for name, entry in CATALOGUE.items()]
    return [
        bold(each.usage),
        *([Table((), games, "<")] if each.name == "load game" else []),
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
