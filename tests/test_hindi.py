"""Romanised Hindi, corrections and related words, with the shipped models."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ime import Assistant
from ime.core.scripts import DEVANAGARI_WORD
from ime.languages.hindi import marks, scheme
from ime.languages.hindi.variants import stem
from tests.test_phrases import write


def offered(assistant, text, limit=5):
    return [candidate.label for candidate in assistant.suggest(text, limit)]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("मुझे bht", "बहुत"),
        ("mjhe", "मुझे"),
        ("तुम्हें kch", "कुछ"),
        ("nhi", "नहीं"),
        ("yrrr", "यार"),
        ("भारत sarkra", "सरकार"),
        ("ek larki", "लड़की"),
        ("kripya", "कृपया"),
        ("baTan", "बटन"),
        ("Tum", "तुम"),
        ("BJP", "बीजेपी"),
    ],
)
def test_the_first_conversion(hindi, typed, word):
    assert offered(hindi, typed)[0] == word


@pytest.mark.parametrize(
    ("typed", "sign"), [("rs", "₹"), ("om", "ॐ"), ("dr", "डॉ"), ("smt", "श्रीमती"), ("dil", "❤️")]
)
def test_signs_and_abbreviations_by_name(hindi, typed, sign):
    assert sign in offered(hindi, typed, 10)


def test_real_words_come_before_misspellings(hindi):
    assert offered(hindi, "aashirwad")[0] == "आशीर्वाद"
    assert not {"आशिर्वाद", "विषयो"} & {*offered(hindi, "aashirwad"), *offered(hindi, "vishay")}


@given(st.text(string.ascii_letters, min_size=1, max_size=12), st.integers(2, 9))
def test_the_latin_word_is_on_the_first_page(letters, page):
    assistant = Assistant("hi", personal=False, candidates=page)
    assert letters in offered(assistant, letters, page)


@given(
    st.lists(
        st.tuples(st.sampled_from(list(scheme.CONSONANTS)), st.sampled_from(list(scheme.VOWELS))),
        min_size=1,
        max_size=4,
    )
)
def test_any_row_of_syllables_can_be_forced(hindi, syllables):
    letters = "".join(consonant + vowel for consonant, vowel in syllables) + "ka"
    word = "".join(scheme.CONSONANTS[c] + scheme.VOWELS[v][1:] for c, v in syllables) + "क"
    assert scheme.written(letters) == word
    assert word in offered(hindi, letters, 10)


@pytest.mark.parametrize(
    ("letters", "word"),
    [
        ("DhauMDiyaal", "ढौंडियाल"),
        ("kRRiShNa", "कृष्ण"),
        ("jagatX", "जगत्"),
        ("gaXii", "गई"),
        ("duHkh", "दुःख"),
        ("haaMM", "हाँ"),
    ],
)
def test_the_scheme_as_the_manual_has_it(letters, word):
    assert scheme.written(letters) == word


@pytest.mark.parametrize(
    ("written", "meant"), [("कृप्या", "कृपया"), ("आर्शीवाद", "आशीर्वाद"), ("यह परिस्थिती", "परिस्थिति")]
)
def test_a_misspelling_is_offered_its_correction(hindi, written, meant):
    corrected = written.removesuffix(written.split()[-1]) + meant + " "
    for text in (written, written + " "):
        assert corrected in [candidate.apply(text) for candidate in hindi.suggest(text, 3)]
    assert hindi.suggest(written + " ")[0].replace == 0, "Tab is meant for the next word"


@pytest.mark.parametrize("text", ["वह दिन", "वह दीन", "मेरा नाम हूँ", "कल वह गयी"])
def test_a_right_word_is_left_alone(hindi, text):
    assert hindi.suggest(text)[0].apply(text).startswith(text)


@pytest.mark.parametrize("letters", ["dhaundiyal", "dhoundiyal", "dhaundiyaal"])
@pytest.mark.parametrize("listed", [False, True])
def test_an_own_name_comes_first_by_any_likely_spelling(letters, listed):
    assistant = Assistant("hi")
    if listed:
        write("ढौंडियाल\n")
    else:
        assistant.learn("आज ढौंडियाल जी आए थे। यह पत्र ढौंडियाल साहब को दीजिए।")
    assert offered(assistant, letters)[0] == "ढौंडियाल"


def test_an_own_spelling_is_not_corrected():
    write("परिस्थिती\n")
    assert "परिस्थिति" not in offered(Assistant("hi"), "यह परिस्थिती ")


@pytest.mark.parametrize(("word", "synonym"), [("खुश", "प्रसन्न"), ("किताब", "पुस्तक")])
def test_related_words_start_with_a_synonym_and_hold_no_respelling(hindi, word, synonym):
    labels = [candidate.label for candidate in hindi.related(word)]
    assert labels[0] == synonym
    assert len({stem(label) for label in (word, *labels)}) == len(labels) + 1
    assert all(map(DEVANAGARI_WORD.fullmatch, labels))


@pytest.mark.parametrize(
    ("before", "mark"),
    [
        ("वह घर गया", "।"),
        ("कुल 500 रु", "."),
        ("श्री के", "."),
        ("ठीक है जी", "।"),
        ("मेरा नंबर है 98765", "।"),
        ("सूची:\n2", "."),
        ("उसने कहा I will be there", "."),
        ("hello", "."),
    ],
)
def test_what_a_full_stop_writes(before, mark):
    assert marks.written(".", before, "") == mark
