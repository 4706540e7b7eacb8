"""`resume` in a new shell: from an evening's bookmark to the advice that goes on with it."""

from contextlib import suppress
from pathlib import Path

from formats.records import read_record
from formats.saves import field, texts
from games.catalogue import read_game
from model.errors import Illegal, Invalid, cite, located
from model.registry import resolve
from model.words import Words
from repl import bookmarks
from repl.dialogues.advise import Advice
from repl.session import Session
from repl.work import Work

FROM_ROUNDS = "dialogues.mia.old_logs.evening_in"


def resumed(session: Session, path: str | None) -> Advice:
    bookmark = from_log(session, path) if path else bookmarks.last()
    if not bookmark:
        raise Illegal("there is no evening of Mia or Perudo to go on with; start one with 'advise'")
    with located(path or str(bookmarks.home_file())):
        words, mode = texts(bookmark.get("game"), "game"), texts(bookmark.get("mode"), "mode")
        if not words or words[0] not in bookmarks.RESUMABLE:
            raise Invalid("its evening is not one of Mia or Perudo; start anew with 'advise'")
        is_loaded = session.work.game and session.game.recipe.typed == words
        game = session.game if is_loaded else read_game(Words(words), code=False)
        player, notes = game.read_player(field(bookmark, "as", str)), field(bookmark, "state", dict)
    if not path and bookmark.get("log") and not session.record.path:
        session.record.open(Path(field(bookmark, "log", str)))
    before, earlier = session.work, session.earlier
    if not is_loaded:
        session.load(Work(game))
    log = f", logging to {session.record.path.name}" if session.record.path else ""
    command = " ".join(["advise", game.players[player], *mode])
    session.show(f"Back at {game.title}, with '{command}'{log}.")
    replying = next((word for word in mode if word in ("reply", "practical")), "")
    if replying == "reply" and not session.work.strategy:
        session.note("The habits that you had set are not kept, so this replies to perfect play.")
    try:
        return Advice(session, player, replying, "adapt" in mode).sit(player, notes=notes)
    except BaseException as error:
        session.work, session.earlier = before, earlier
        if isinstance(error, LookupError | ValueError | AssertionError):
            raise Invalid("that evening is damaged; start anew with 'advise'") from error
        raise


def from_log(session: Session, path: str) -> bookmarks.Bookmark | None:
    if not (file := Path(path).expanduser().absolute()).is_file():
        raise Invalid(f"there is no log {cite(path)}; check the name, or type 'resume' alone")
    rounds, _, evening = read_record(file)
    with suppress(Invalid):  # our own file also knows the round under way
        if (latest := bookmarks.last()) and latest.get("log") == str(file) and (rounds or evening):
            evening = latest
    if evening is None and rounds:
        with located(path), suppress(LookupError, ValueError):
            evening = resolve(FROM_ROUNDS)(rounds)
        if evening:
            session.note("This log only has the rounds, so check the score and who opens.")
    if isinstance(evening, dict):
        session.record.open(file)
        return evening
    return None
