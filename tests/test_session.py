import random
from pathlib import Path

import pytest

from ime.config.settings import Profile, Settings
from ime.core import limits
from ime.core.keys import Key
from ime.session.source import Access
from tests.fakes import Typist

SCENARIOS = [
    [field.strip() for field in line.split(";")]
    for line in (Path(__file__).parent / "data/keys.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
]


@pytest.mark.parametrize(
    ("scenario", "slow"),
    [(s, slow) for s in SCENARIOS for slow in (False, True) if not (slow and "shown" in s)],
    ids=lambda value: value[1] if isinstance(value, list) else "slow" * value,
)
def test_scenario(scenario, slow):
    profile, keys, text, passed = scenario[:4]
    typist = Typist(profile, slow)
    typist.press(*keys.split())
    typist.catch_up()
    assert (typist.shown, typist.passed) == (text.replace("␣", " "), passed.split())


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario[1])
def test_each_step_of_a_scenario(scenario):
    """A letter shows at once, and only Backspace or a pick's space takes anything from the text."""
    typist = Typist(scenario[0])
    for key in scenario[1].split():
        before, letters = typist.text, typist.session.view.letters
        typist.press(key)
        kept = before[:-1] if key == "Backspace" else before.rstrip(" ")
        reopened = key == "Backspace" and typist.session.view.letters and not letters
        assert typist.text.startswith(kept) or reopened or "rewrites" in scenario
        if len(key) == 1 and key.isalpha():
            view = typist.session.view
            assert (typist.text + view.letters)[-view.after_caret - 1] == key
        elif letters and key not in ("Esc", "Backspace", "Del"):
            assert typist.text != before or typist.session.view.letters


@pytest.mark.parametrize("seed", range(20))
def test_random_keys_give_the_same_text_however_slow_the_model(seed):
    keys = [*"nihaoni'main12=-,.A", "Space", "Space", "Backspace", "Return", "Shift", "Left"]
    keys += ["Right", "Home", "End", "Del", "@", ":", "v"]
    chance = random.Random(seed)
    profile = chance.choice(["简体中文", "हिन्दी"])
    quick, slow = Typist(profile), Typist(profile, slow=True)
    for key in chance.choices(keys, k=400):
        quick.press(key)
        slow.press(key)
        if chance.random() < 0.2:
            slow.answer()
    slow.catch_up()
    assert (slow.text, slow.passed, slow.session.view) == (
        quick.text,
        quick.passed,
        quick.session.view,
    )


@pytest.mark.parametrize("seed", range(20))
def test_random_keys_keep_the_view_sound(seed):
    keys = [
        *"nihao12=-.",
        "Space",
        "Backspace",
        "Esc",
        "Tab",
        "Alt+2",
        "Alt+=",
        "Alt+Up",
        "Alt+Del",
    ]
    keys += ["Ctrl+Alt+Space", "Ctrl+Alt+P", "Ctrl+Alt+R", "Down", "Shift"]
    chance, typist = random.Random(seed), Typist(slow=True)
    for key in chance.choices(keys, k=600):
        typist.press(key)
        if chance.random() < 0.5:
            typist.answer()
        view = typist.session.view
        assert view.highlighted < max(1, len(view.page)) <= 5


def test_only_the_newest_answer_shows():
    typist = Typist(slow=True)
    typist.press("你")
    old = typist.request
    typist.press("2")
    typist.request = old
    typist.answer()
    assert not typist.session.view.page


def test_a_composition_is_limited_and_loses_no_letter():
    typist = Typist()
    typist.press(*"q" * (limits.LETTERS + 5))
    assert (typist.text, typist.session.view.letters) == ("q" * limits.LETTERS, "qqqqq")


def test_a_secret_field_gets_every_key_and_a_terminal_no_predictions():
    secret, terminal = Typist(access=Access.NOTHING), Typist(access=Access.COMPOSE)
    for typist in (secret, terminal):
        typist.press("n", "i", "Space", "Tab", ".")
        assert (typist.passed, typist.lessons) == (["Tab"], [])
    assert (secret.text, terminal.text) == ("ni .", "你。")


def test_a_sentence_is_learned_with_its_picks_and_corrections():
    typist = Typist()
    typist.press("n", "i", "2", "Tab", ".")
    (lesson,) = typist.lessons
    assert lesson.text == "尼的。"
    assert [(pick.text, pick.letters) for pick in lesson.picks.values()] == [
        ("尼", "ni"),
        ("的", ""),
    ]


def test_a_pick_that_is_deleted_is_not_learned():
    typist = Typist()
    typist.press("好", "n", "i", "2", "Backspace", ".")
    assert [(lesson.text, lesson.picks) for lesson in typist.lessons] == [("好。", {})]


def test_pasted_text_is_not_learned():
    typist = Typist()
    typist.press("你")
    typist.text += "粘贴的话"
    typist.report(edited=True)
    typist.press("好", ".")
    assert [lesson.text for lesson in typist.lessons] == ["你", "好。"]


def test_the_profile_follows_the_script():
    typist = Typist()
    for character, profile in [
        ("們", "繁體中文"),
        ("的", "繁體中文"),
        ("क", "हिन्दी"),
        ("说", "简体中文"),
    ]:
        typist.press(character)
        assert typist.session.settings.current.name == profile


def test_tab_moves_on_from_a_box_that_may_be_part_of_a_form():
    typist = Typist(multiline=False)
    typist.press("n", "i", "Space")
    assert typist.session.view.page and not typist.session.view.accept
    assert "Tab" not in typist.session.grabbed_chords()
    typist.press("Alt+2", "Tab", "h", "a", "o", "Tab")
    assert (typist.text, typist.passed) == ("你是hao", ["Tab", "Tab"])


def test_a_conversion_is_inserted_though_the_text_changed_unreported():
    typist = Typist()
    typist.press("好", "n", "i")
    typist.text = ""
    typist.press("Space")
    assert typist.text == "你"


def test_a_prediction_that_no_longer_fits_is_refused_aloud():
    typist = Typist()
    typist.press("好")
    typist.text = "别处"
    typist.press("Tab")
    assert (typist.text, typist.refusals) == ("别处", 1)


@pytest.mark.parametrize(
    ("eagerness", "at_once", "after_a_pause"),
    [("quiet", 0.12, 0.09), ("normal", 0.09, 0.03), ("eager", 0.01, 0.01)],
)
@pytest.mark.parametrize("probability", [0.01, 0.03, 0.09, 0.12])
def test_eagerness_decides_when_predictions_show(eagerness, at_once, after_a_pause, probability):
    typist = Typist(probability=probability)
    typist.session.configure(Settings(profiles=(Profile("a", eagerness=eagerness),)))
    typist.press("好")
    assert bool(typist.session.view.page) == (probability >= at_once)
    typist.pause()
    assert bool(typist.session.view.page) == (probability >= after_a_pause)


def test_after_a_picked_prediction_less_likely_ones_show_at_once():
    typist = Typist(probability=0.03)
    typist.press("n", "i", "Space")
    assert not typist.session.view.page, "a conversion is no pick of a prediction"
    typist.pause()
    typist.press("Tab")
    assert typist.text == "你的" and typist.session.view.page


@pytest.mark.parametrize("key", ["Esc", "1", "n"])
def test_a_pause_opens_nothing_for_an_earlier_place(key):
    typist = Typist(probability=0.03)
    typist.press("好", key)
    before = typist.session.view
    typist.pause()
    assert typist.session.view == before


def test_going_back_into_a_finished_sentence_takes_it_back():
    typist = Typist()
    typist.press(*"hao", "Space", *"ni2.", "Backspace", "Backspace", *"ni3.")
    lessons = [(lesson.text, lesson.taken_back) for lesson in typist.lessons]
    assert lessons == [("好尼。", False), ("好尼。", True), ("好泥。", False)]
    assert [pick.text for pick in typist.lessons[-1].picks.values()] == ["好", "泥"]


def test_a_message_that_was_sent_stays_learned():
    typist = Typist()
    typist.press(*"hao.")
    typist.text = ""
    typist.report(edited=True)
    assert [lesson.taken_back for lesson in typist.lessons] == [False]


def test_a_space_that_could_not_be_closed_up_is_passed_over_in_silence():
    typist = Typist("हिन्दी")
    typist.press("h", "a", "i", "Space", "Tab", "।")
    typist.session.edit_refused()
    assert (typist.text, typist.refusals) == ("है भारत।", 0)


def test_a_click_or_a_save_waits_for_the_words_that_were_finished():
    typist = Typist(slow=True)
    typist.press(*"nihao", "Space", "Return", *"hao,ni")
    assert typist.shown == "[nihao hao,ni]"
    typist.session.finish()
    assert (typist.shown, typist.passed) == ("你好好，ni", ["Return"])


@pytest.mark.parametrize("ended_by", ["deadline", "click"])
def test_without_an_answer_every_key_goes_in_as_typed(ended_by):
    typist = Typist(slow=True)
    typist.stuck = True
    typist.press(*"ni", "Space", "Return", "Esc")
    assert (typist.shown, typist.passed) == ("[ni ]", [])
    (typist.deadlines.pop() if ended_by == "deadline" else typist.session.finish)()
    assert (typist.shown, typist.passed) == ("ni ", ["Return", "Esc"])
    typist.press(*"hao", "Space")
    assert (typist.shown, typist.deadlines[1:]) == ("ni hao ", []), "no key waits a second time"
    typist.press(*"ni")
    typist.catch_up()
    typist.press("Space")
    assert typist.shown == "ni hao 你"


def test_a_deadline_that_was_met_does_nothing():
    typist = Typist(slow=True)
    typist.press(*"ni", "Space")
    (met,) = typist.deadlines
    typist.catch_up()
    typist.press(*"hao", "Space")
    met()
    assert typist.shown == "你[hao ]"


def look_away(typist):
    typist.session.leave(typist)


def look_away_and_lose_the_context(typist):
    look_away(typist)
    typist.text = ""


@pytest.mark.parametrize("lead", ["我的密码是", "my password is ", "PIN："])
@pytest.mark.parametrize(
    "interrupt",
    [
        look_away,
        look_away_and_lose_the_context,
        lambda typist: typist.press("吗", "Backspace"),
        lambda typist: typist.write("\n"),
    ],
    ids=["window", "context", "backspace", "line"],
)
def test_a_fragment_is_judged_with_the_text_before_it(lead, interrupt):
    typist = Typist()
    typist.write(lead)
    interrupt(typist)
    typist.write("蓝色大象。今天很好。")
    assert [lesson.text for lesson in typist.lessons] == ["今天很好。"]


def test_text_that_was_selected_and_typed_over_is_not_learned():
    typist = Typist()
    typist.write("蓝色大象")
    typist.session.caret_moved(typist)
    typist.text = ""
    typist.write("今天很好。")
    assert [lesson.text for lesson in typist.lessons] == ["今天很好。"]


def test_a_word_put_together_from_picks_is_committed_once_and_learned_whole():
    typist = Typist()
    typist.press(*"nihao", "2")
    assert (typist.text, typist.request) == ("", None)
    typist.press("Space", ".")
    (lesson,) = typist.lessons
    assert [(pick.text, pick.letters) for pick in lesson.picks.values()] == [("你好", "nihao")]


def test_a_partial_pick_is_context_for_the_rest():
    typist = Typist(slow=True)
    typist.press("好", *"nihao")
    typist.catch_up()
    typist.press("2")
    assert (typist.request.text, typist.request.letters) == ("好你", "hao")


def test_caps_lock_types_plain_capitals():
    typist = Typist()
    assert not typist.session.key(typist, Key("A"))


def test_an_address_goes_on_where_its_start_cannot_be_taken_back():
    typist = Typist()
    typist.press(*"ni.hao")
    typist.apply = lambda edit, before: not edit.replace and Typist.apply(typist, edit, before)
    typist.press(*"@a.cn", "Return")
    assert typist.text == "你。hao@a.cn"


@pytest.mark.parametrize(
    ("settings", "keys", "text"),
    [
        (Settings(paging_keys=(",.", "[]")), "ni.]],1ni-", "溺你-"),
        (Settings(profiles=(Profile("a", punctuation="half"),)), 'ni,3."', '你,3."'),
        (Settings(profiles=(Profile("a", shuangpin="microsoft"),)), "ni;b; ", "你；b;"),
        (Settings(profiles=(Profile("a", shuangpin="xiaohe"),)), "b;", "b；"),
    ],
    ids=["paging", "half width", "semicolon", "no semicolon"],
)
def test_settings_change_the_keys(settings, keys, text):
    typist = Typist()
    typist.session.configure(settings)
    typist.press(*["Space" if key == " " else key for key in keys])
    assert typist.shown == text


@pytest.mark.parametrize("seed", range(30))
def test_a_mail_address_comes_out_as_typed(seed):
    chance = random.Random(seed)
    parts = chance.choices(
        ["ni", "hao", "nihao", "hai", "main", "qq", "Li"], k=chance.randint(1, 3)
    )
    name = chance.choice("._-").join(parts) + chance.choice(["", "1", "2", "88", "2027"])
    typist = Typist(chance.choice(["简体中文", "हिन्दी"]), slow=seed % 2)
    typist.press(*f"{name}@example.org", "Return")
    typist.catch_up()
    assert typist.shown == f"{name}@example.org"


def test_devanagari_digits_are_a_setting_that_addresses_ignore():
    typist = Typist("हिन्दी")
    profile = Profile("हिन्दी", "hi", native_digits=True)
    typist.session.configure(Settings(profiles=(profile,)))
    typist.press(*"hai", "Space", *"2.50", "Space", *"hai@7a.in", "Space")
    assert typist.text == "है २.५० hai@7a.in "


def test_a_click_puts_a_reopened_word_back():
    typist = Typist("हिन्दी")
    typist.press(*"hai", "2", "Backspace")
    assert typist.session.view.page[typist.session.view.highlighted].label == "हैं"
    typist.session.finish()
    assert typist.shown == "हैं"


def test_backspace_only_deletes_where_a_word_cannot_be_taken_back():
    typist = Typist("हिन्दी")
    typist.press(*"hai", "Space")
    typist.apply = lambda edit, before: False
    typist.press("Backspace")
    assert (typist.shown, typist.passed) == ("है", ["Backspace"])


def test_words_are_not_reopened_in_another_text_box():
    typist = Typist("हिन्दी")
    typist.press(*"hai", "Space")
    typist.session.leave(typist)
    typist.press("Backspace")
    assert typist.shown == "है"


def test_alt_and_a_digit_picks_on_a_devanagari_keyboard():
    typist = Typist("हिन्दी")
    typist.press("व", "ह", "Space")
    assert typist.session.key(typist, Key("२", frozenset(["Alt"])))
    assert typist.text == "वह है "
