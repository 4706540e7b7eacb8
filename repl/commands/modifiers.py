"""What a question may add: `exact`, `reply` or `practical`, and `for=PLAYER`."""

from typing import TYPE_CHECKING, NamedTuple

from model.game import Game
from model.layer import Decision, Key, Place
from model.strategy import Lazy, Strategy
from model.words import Quoted, Setting, Words, counting, plain
from repl.display import Display
from repl.session import Session

if TYPE_CHECKING:
    from analysis.trials import Trials

MOST_EFFORT, MOST_GAMES = 1_000_000, 10_000_000
WHOLE = "the whole game as one tree"
REPLIES = {
    "reply": "the best reply to the others, instead of the strategy",
    "practical": "the best reply to how we assume that people play",
}


def read_for(game: Game, words: Words) -> int | None:
    setting = Setting("for this player alone", game.read_player, game.players)
    player: int | None = words.settings({"for": setting}).get("for")
    return player


def read_reply(session: Session, words: Words) -> str:
    """`reply`, `practical` or nothing; it may come first or last."""
    for word, about in REPLIES.items():
        is_offered = word == "reply" or not words.probing or session.coach.has_practical
        if is_offered and (words.accept(word, about) or words.flag(word, about)):
            if word == "practical" and not session.coach.has_practical:
                # Raise before `words.end()`, so that the word can be retried as a name in the game.
                _ = session.coach.practical
            return word
    return ""


def read_blank(words: Words) -> bool:
    found = [word for word in words.rest if plain(word) == "blank" and not isinstance(word, Quoted)]
    words.offer([("blank", "the question, without its answer")])
    words.rest = [word for word in words.rest if word not in found]
    return bool(found)


def read_games(words: Words) -> int | None:
    setting = counting("games", "how many to play, where figures come from playing", 1, MOST_GAMES)
    games: int | None = words.settings({"games": setting}).get("games")
    return games


def run_trial(
    session: Session, strategy: Strategy, games: int | None, seed: int | None = None, by: int = 0
) -> "Trials":
    from analysis.trials import Trials
    from solvers.search.strategy import Searching

    assert isinstance(strategy, Searching)
    seed = session.random.getrandbits(32) if seed is None else seed
    trial = Trials(strategy, games, seed, by=by)
    if trial.is_cut_short:
        session.interrupted = True
        session.note(f"Stopped after {trial.games:,} of {trial.wanted:,} games.")
    session.note_blind_moves(trial.blind_moves)
    return trial


class Question(NamedTuple):
    session: Session
    display: Display
    player: int | None
    replying: str  # one of REPLIES, or empty

    @classmethod
    def read(cls, session: Session, words: Words, may_reply: bool = True) -> "Question":
        player, display = read_for(session.game, words), session.read_display(words)
        return cls(session, display, player, read_reply(session, words) if may_reply else "")

    @property
    def is_practical(self) -> bool:
        return self.replying == "practical"

    @property
    def source(self) -> Strategy:
        if self.is_practical:
            return self.session.practical
        return self.session.reply if self.replying else self.session.strategy

    def asker(self, key: Key) -> int | None:
        """The player whose strategy is asked about, or None for whoever sits in each seat.

        If players have strategies of their own and `for=` names nobody, then any layer but the
        first is answered for the first player who follows the common strategy.
        """
        game, own = self.session.game, {} if self.is_practical else self.session.strategy.own
        if self.player is not None or not own or key == game.start:
            return self.player
        player = min(range(len(game.players)), key=own.__contains__)
        self.session.note(f"This is for {game.players[player]}; for=PLAYER asks for another.")
        return player

    def place(self, decision: Decision) -> Place:
        game = self.session.game
        seat = game.layer(decision.layer).seat(decision.slot)
        game.place(decision.layer, seat, self.player)  # refuses a wrong player before any solving
        return game.place(decision.layer, seat, self.asker(decision.layer))

    def strategy(self, key: Key = None) -> Strategy:
        """The one way of playing that is asked about, in a layer or in all."""
        game, source, player = self.session.game, self.source, self.asker(key)
        if player is not None:
            return source.of(player)
        if not source.own:
            return source
        return source.with_plans(Lazy(game, lambda key: source.plan(game.place(key))))
