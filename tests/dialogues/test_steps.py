"""`play` and `advise` as pure steps, with no prompt."""

from random import Random

import pytest

from dialogues.advising import Adviser
from dialogues.follower import distinguishing
from dialogues.mia.evening import EveningFollower
from dialogues.news import Advised
from dialogues.playing import GameOver, Opposition, Sitting
from dialogues.trees import TreeFollower
from model.errors import Illegal
from model.words import Words
from tests.support import solved
from verify import values_of


def adviser(description, kind, player=0):
    strategy = solved(description)
    return Adviser(kind(strategy.game, player), strategy, Random(0))


def test_advice_and_the_legal_reports_are_data():
    kuhn = adviser("kuhn", TreeFollower, player=1)
    start = kuhn.begin()
    assert sorted(kuhn.awaited(start).reports) == ["J", "K", "Q"]
    (advice,) = (x for x in kuhn.hear(start, Words.of("K bet")).news if isinstance(x, Advised))
    assert (advice.move, advice.mix) == ("call", {"call": 1})
    assert advice.explanation().payoffs == {"call": 2, "fold": -1}


def test_a_step_leaves_nothing_behind():
    mia = adviser("mia players=Ann,Bo,Cy lives=1", EveningFollower, player=1)
    start = mia.begin()
    assert mia.hear(start, Words.of("Cy left")).state.gone == {2}
    with pytest.raises(Illegal):
        mia.hear(start, Words.of("Cy left call"))
    later = mia.hear(start, Words.of("Bo out"))
    assert (later.state.lives, later.state.gone) == ((1, 1, 1), set())
    assert mia.undo(later).state == start.state


def test_play_can_go_on_twice_from_one_state():
    strategy = solved("kuhn")
    kuhn = Opposition(strategy, values_of(strategy), 0, {}, Random(0))
    *_, (dealt, _) = kuhn.go_on(kuhn.new_game(Sitting()))
    *_, (after, news) = kuhn.go_on(dealt, "bet")
    assert isinstance(news, GameOver)
    assert (after.games, after.score, len(after.moves)) == (1, news.won, 1)
    *_, (other, _) = kuhn.go_on(dealt, "check")
    assert [move.option for move in other.moves] == ["check"]


@pytest.mark.parametrize(
    ("texts", "cues"),
    [
        (["You roll a 4", "You roll a 1 and lose"], ["4", "1"]),
        (["bet", "bet again", "fold now"], ["bet", "bet again", "fold"]),
        (["a b", "a b"], []),
    ],
)
def test_the_fewest_words_that_tell_texts_apart(texts, cues):
    assert distinguishing([text.split() for text in texts]) == cues
