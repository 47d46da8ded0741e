"""What predictions are worth, and so whether the popup opens for them."""

import pytest

from ime.core.candidate import Candidate
from ime.languages.chinese.language import CHINESE
from ime.languages.hindi.language import HINDI
from ime.pipeline.eagerness import worth


def test_a_phrase_adds_only_the_keys_beyond_its_first_word():
    word, phrase = Candidate("都", 0, 0.5), Candidate("都是", 0, 0.2, whole=True)
    assert 0.5 == worth([word], CHINESE) < worth([word, phrase], CHINESE) < 0.55


def test_a_pick_that_saves_no_key_is_worth_nothing():
    assert worth([Candidate("घर ", 2, 0.9)], HINDI) == 0 < worth([Candidate("घरों ", 2, 0.1)], HINDI)


@pytest.mark.parametrize(
    ("text", "show"),
    [("我去图书", True), ("你今天吃饭了吗", False), ("nihao", True)],
)
def test_the_decision_does_not_depend_on_the_limit(chinese, text, show):
    for limit in (1, 5, 20):
        assert chinese.offer(text, limit) == (chinese.suggest(text, limit), show)
