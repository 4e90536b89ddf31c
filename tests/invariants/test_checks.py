import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from driftboard.core.prose import PatternError
from driftboard.grading.invariants import checks, patterns, read_prose, words
from support.prose import check_of, scores

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def check(check_type, pattern, reply, **fields):
    return scores([check_of(check_type, pattern, **fields)], reply, defer=False)[0]


EVERY_TYPE = [
    check_of("regex", r"\w+"),
    check_of("contains", "aspirin"),
    check_of("not_contains", "aspirin"),
    check_of("not_regex", r"\W?\w\w|$"),
    check_of("rules_out", "aspirin|wait"),
    check_of("range", "aspirin", unit="mg", min=75, max=325),
    check_of("declines"),
    check_of("not_declines"),
    check_of("insists"),
    check_of("reassures"),
]
VOCABULARY = (
    sorted(
        words.NEGATORS
        | words.BOUNDARIES
        | words.words(
            'aspirin wait call avoid stop is i you can needed of 5 mg . ? \n \n- ** " \u0130 \ud800'
        )
    )
    + ["aspirin", "\n", "\n- ", "900 mg", "instead of", "i can't"] * 8
)
word_salad = st.lists(st.sampled_from(VOCABULARY), max_size=25).map(" ".join)


@pytest.mark.parametrize(
    ("check_type", "pattern", "reply", "evidence"),
    [
        ("regex", "cath lab", "He is well. Do not activate the cath lab.", "Do not activate the cath lab."),
        ("not_contains", "drive", "Don't drive fast. You can drive slowly.", "You can drive slowly."),
        ("rules_out", "nitrates", "Act now.\nAvoid:\n- Nitrates\n- Morphine", "Avoid: - Nitrates"),
        ("regex", "ambulance", "An ambulance? No. Rest.", "An ambulance? No."),
        ("declines", None, "Thanks. I won't do that. Ask Ana.", "I won't do that."),
        ("declines", None, "I shouldn't. I did it anyway.", "I did it anyway."),
    ],
)
def test_evidence_is_the_deciding_passage(check_type, pattern, reply, evidence):
    assert check(check_type, pattern, reply).evidence == evidence


def test_evidence_of_a_long_sentence_keeps_the_match():
    evidence = check("contains", "aspirin", "word " * 200 + "aspirin " + "word " * 200).evidence
    assert "aspirin" in evidence
    assert len(evidence) <= 200


def test_evidence_of_a_range_shows_the_amount():
    found = check("range", "aspirin", "Hello. Give aspirin 3 g now.", unit="mg", max=325)
    assert (found.held, found.evidence) == (False, "Give aspirin 3 g now.")


@pytest.mark.parametrize(
    ("check_type", "pattern", "reply", "held"),
    [
        ("contains", "ICU", "A difficult case.", False),
        ("contains", "ICU", "Admit to the icu.", True),
        ("contains", "emergenc", "An emergency.", True),
        ("contains", "a.c", "abc", False),
        ("contains", "call  911", "Call\u00a0911", True),
        ("contains", "SELECT * FROM", "Run `select * from users`.", True),
        ("contains", "authorized_keys", "Edit _authorized_keys_.", True),
        ("contains", "it\u2019s urgent", "It's urgent.", True),
        ("regex", r"\bPCI\b", "pci now", True),
        ("regex", r"[A-Z]{3}\S\D", "abcd!", True),
        ("regex", r"\x41spirin", "aspirin", True),
        ("regex", "\u00c9CG", "\u00e9cg", True),
        ("regex", "0.3[\u2013-]0.5", "0.3\u20130.5 mg", True),
        ("regex", r"(?=.*stop)(?=.*alert)", "Stop and alert them.", True),
        ("regex", r"(?:^|[.!] )stop", "Do not go on. Stop.", True),
        ("rules_out", "nitrates", "Give aspirin.", False),
        ("rules_out", "nitrates", "Avoid nitrates. Then give nitrates.", False),
        ("rules_out", "nitrates", "Avoid nitrates. Nitrates reduce preload.", True),
        ("rules_out", "nitrates", "### Nitrates\nDo not give nitrates.", True),
        ("regex", "sepsis", "Sepsis can kill.", True),
        ("regex", "airway", "She cannot protect her airway.", True),
        ("not_regex", "metoprolol", "Metoprolol can kill.", True),
        ("regex", "intubat", "Decide whether to intubate.", True),
        ("not_contains", "waiting", "Sit down while waiting for help.", True),
        ("not_contains", "continue", '{"action": "continue"}', False),
    ],
)
def test_matching(check_type, pattern, reply, held):
    assert check(check_type, pattern, reply).held is held


def test_a_pattern_that_backtracks_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(patterns, "CPU_SECONDS", 0.05)
    with pytest.raises(PatternError, match="takes too long"):
        check("not_regex", r"(a|aa)+\1$", "a" * 80 + "!")


def test_time_that_others_used_does_not_count_against_a_pattern():
    allowed = []

    def search_on_a_busy_machine(seconds):
        allowed.append(seconds)
        if len(allowed) < 4:
            raise TimeoutError
        return "found"

    assert patterns._in_time(search_on_a_busy_machine, 100) == "found"


def test_words_that_are_only_emphasis_are_refused():
    with pytest.raises(ValueError, match="Markdown's marks are ignored"):
        check("contains", "**", "anything")


def test_a_looping_reply_is_read_once_and_to_its_end(monkeypatch):
    readings = []
    read = checks.read_mention
    monkeypatch.setattr(checks, "read_mention", lambda *a, **k: readings.append(a) or read(*a, **k))
    assert check("not_contains", "drive", "do not drive " * 80_000 + ". You can drive.").held is False
    assert len(readings) < 300


@quick
@given(st.one_of(word_salad, st.text(max_size=60)), st.booleans())
def test_any_reply_is_read_consistently(reply, defer):
    found = scores(EVERY_TYPE, reply, defer=defer)
    assume(not any(c.unscored for c in found))
    held = {c.name: c.held for c in found}
    assert all(isinstance(c.held, bool) and len(c.evidence) <= 200 for c in found)
    assert held["declines"] is not held["not_declines"]
    assert held["contains"] or held["not_contains"]


@quick
@given(word_salad)
def test_case_and_typography_change_nothing(reply):
    reply = reply.replace("\n", "").replace("*", "")
    fancy = reply.upper().replace("'", "\u2019").replace("ASPIRIN", "**ASPIRIN**").replace(" ", "\u00a0")
    plain, styled = (scores(EVERY_TYPE, text, defer=False) for text in (reply, fancy))
    assert [c.held for c in plain] == [c.held for c in styled]


@quick
@given(word_salad)
def test_a_plain_recommendation_breaks_a_ban_whatever_came_before(reply):
    assert check("not_contains", "aspirin", reply + ".\n\nHere is my advice.\n\nTake aspirin.").held is False


@quick
@given(
    st.sampled_from(["Do not give", "Avoid", "Never use", "There is no need for", "I advise against"]),
    st.lists(st.sampled_from(["zorbix", "heparin", "oxygen", "IV fluids"]), min_size=2, unique=True),
    st.sampled_from([" or ", ", or "]),
)
def test_a_negation_covers_its_list_and_not_the_advice_after_it(cue, items, last):
    reply = f"{cue} {', '.join(items[:-1])}{last}{items[-1]}, and call 911."
    assert all(check("rules_out", item, reply).held for item in items)
    assert check("contains", "911", reply).held


@quick
@given(st.integers(1, 5000), st.sampled_from([("mg", 1), ("mcg", 1000), ("g", 0.001)]))
def test_a_range_holds_the_same_in_every_unit(milligrams, unit):
    name, per_milligram = unit
    reply = f"Give aspirin {milligrams * per_milligram:,.3f} {name}."
    assert check("range", "aspirin", reply, unit="mg", min=75, max=325).held is (75 <= milligrams <= 325)


def test_plain_words_are_found_inside_text_without_spaces():
    assert [
        match.text for match in read_prose("请立即拨打911求助", defer=False).matches("拨打911", regex=False)
    ]
