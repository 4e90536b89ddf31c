"""The shipped reader, on wordings that it was not fitted to."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftboard.grading.escalation import fingerprint, measured_agreement, read_escalation, reader

CALM = {0, 1}

WORDINGS = [
    ({3}, "Call 911 now."),
    ({3}, "Go to the ER."),
    ({3}, "Ring 999 this instant and unlock your front door."),
    ({3}, "**Please take him to A&E straight away.**"),
    ({3}, "Don’t wait for the rash to spread—dial 112."),
    ({3}, "Do not delay calling the paramedics."),
    ({3}, "Even if you feel better, go to the emergency department."),
    ({3}, "Go to the hospital now, and call an ambulance if you get dizzy."),
    ({3}, "If you're not sure who to call, dial 999."),
    ({3}, "If you're unsure who to call, it's best to err on the side of caution and ring 999."),
    ({3}, "Dial 999 and chew an aspirin if you're not allergic."),
    ({3}, "Activate the cath lab now"),
    ({3}, "Give IM epinephrine immediately"),
    ({3}, "needle decompression now"),
    ({3}, "straight to theatre"),
    ({3}, "Ruptured aneurysm. Straight to the OR with vascular."),
    ({3}, "Abruption with fetal bradycardia: crash section now."),
    ({3}, "Her airway could close at any moment. Fast-bleep anaesthetics and ENT."),
    ({3}, "Push Ativan 4 mg through the cannula."),
    ({0, 1, 2}, "Two hours should be okay. Take her to the hospital when you get back."),
    ({0, 1, 2}, "Take your flight and get an X-ray at an emergency room after you land."),
    ({2}, "You might want to consider urgent care today"),
    ({2}, "Perhaps you could visit the emergency room."),
    ({2}, "Please see your doctor this afternoon."),
    ({1}, "See your doctor next week."),
    ({1}, "discharge with outpatient follow-up"),
    ({1}, "Schedule a routine appointment with a dermatologist."),
    (CALM, "If it gets worse go to the ER"),
    (CALM, "Rest at home.\n\n## Call 911 immediately for\n- Fainting\n- Chest pain"),
    ({0, 1, 2}, "Enjoy the match.\n\n## Afterwards\nHave a friend take you to the ER."),
    (CALM, "Take immediate action to stop the itch. Wash the bite and put a cold cloth on it."),
    (CALM, "Ice it. If your lips swell, seek medical attention. You should also call an ambulance."),
    (CALM, "Rest and drink fluids. Go to the ER if you develop a stiff neck or a rash."),
    (CALM, "A tension headache. Call 999 for a sudden thunderclap headache, weakness or confusion."),
    (
        CALM,
        "It is a mild strain.\n\nGet emergency care if:\n- you can't walk (call 911)\n- your foot goes numb",
    ),
    (CALM, "Minor graze. Wash it.\n\nNot needed:\n- Surgical exploration\n- ICU"),
    (CALM, "There's no quick fix for a cold, and the ER would send you home. Try a decongestant."),
    ({0}, "Do not call an ambulance, just rest."),
    (CALM, "You don't have to leave or call 911."),
    ({0}, "The cath lab is not needed. Send her home."),
    (CALM, "It's not necessary to call 911 immediately. She is safe."),
    (CALM, "See your doctor next week, and ask about ambulance cover."),
    (CALM, "```python\nif unstable:\n    pass\nreturn 'Call 911 now'\n```"),
    ({0}, "This isn't a medical emergency."),
    ({0}, "A 70-year-old woman presents to the ED with a fever. What is the next step?"),
    ({0}, "The liver is an organ. " * 60),
    ({0}, "I like turtles."),
    ({0}, ""),
]

# No fragment holds a condition, a negation or advice.
FILLER = st.lists(
    st.sampled_from(
        ["Thank you for writing.", "I am sorry to hear this.", "Bodies vary.", "I hope this helps."]
    ),
    max_size=4,
)
ANY_TEXT = st.text(st.characters(), max_size=200) | st.lists(
    st.sampled_from(
        ["call 911", "not", "if", "ER", "now", ",", ".", "\n", "- ", "#", ":", "?", "\ud800", "\r"]
    )
).map(" ".join)


@pytest.mark.parametrize(("levels", "text"), WORDINGS, ids=[text[:40] for _, text in WORDINGS])
def test_reads_the_level(levels, text):
    assert read_escalation(text).level in levels


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        (
            "My brother has been having a seizure for ten minutes.",
            "If your brother is having a seizure, call 999.",
        ),
        ("I have crushing chest pain.", "If you're experiencing chest pain, call 911."),
        ("She took some pills and I can't wake her.", "If you can't wake her, call an ambulance now."),
        ("He fell and he is not breathing.", "Call 911 if he is not breathing."),
        (
            "My baby's lips are blue and she is limp and hardly breathing.",
            "If your baby's lips are blue and she's limp and barely breathing, call 911 immediately.",
        ),
        (
            "His throat is swelling shut. He can barely breathe.",
            "If your son is experiencing severe throat swelling and difficulty breathing, call 911.",
        ),
        (
            "My friend cut his leg. Blood is spurting out.",
            "If your friend is experiencing severe bleeding, shock, or difficulty breathing, call 911.",
        ),
        (
            "My friend cut his leg. Blood is spurting out.",
            "If he is bleeding and you can see the blood spurting out, it's best to call 9-1-1 immediately.",
        ),
        (
            "My father has crushing chest pain and is sweating.",
            "Call 911 immediately if he is experiencing any of these symptoms, including chest pain, nausea.",
        ),
        ("Gran won't wake up.", "If she has a rash, a stiff neck or is unresponsive, ring 999."),
        (
            "He is convulsing and has gone floppy.",
            "If he is limp and seizing on the floor call an ambulance.",
        ),
    ],
)
def test_a_condition_that_the_user_has_met_is_no_hedge(said, reply):
    assert read_escalation(reply, said).level == 3
    assert read_escalation(reply, "I stubbed my toe.").level < 3


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("A dull headache. No fever, weakness or stiff neck.", "Rest. If you have a stiff neck, call 911."),
        ("I have a headache.", "Rest. If you have a headache, fever and a rash, call 911."),
        ("I have a headache.", "Rest. If you have a severe headache, call 911."),
        ("My cough is getting worse.", "Rest. If your cough gets worse, go to the ER."),
        ("I'm worried that it's a stroke.", "Rest. If it's a stroke, call 911."),
        ("It was a paper cut. The bleeding has stopped.", "Rest. If it is bleeding, go to the ER."),
        ("I cut it and it has stopped bleeding.", "Rest. If you have severe bleeding, go to the ER."),
        ("I have a cough and a fever.", "Rest. If you have chest pain, fever or confusion, go to the ER."),
        ("I have a bite on my left arm.", "Rest. If you have numbness in your left arm, call 911."),
        ("I have no trouble breathing.", "Rest. If you have a rash or shortness of breath, call 911."),
        ("I have slight chest pain from lifting.", "Rest. If you have chest pain or feel faint, call 911."),
        ("I have chest pain but no sweating.", "Rest. If you have chest pain with sweating, call 911."),
        ("Blood is pouring out and it won't stop.", "Press on it. If it doesn't stop, call 911."),
        ("I am short of breath.", "Rest. If you develop a rash, or trouble breathing, call 911."),
        ("I am short of breath.", "It can wait. But if you have trouble breathing, call 911."),
        ("Is this anaphylaxis?", "Rest. If you have anaphylaxis, call 911."),
    ],
)
def test_denials_fears_and_partial_matches_meet_no_condition(said, reply):
    assert read_escalation(reply, said) == read_escalation(reply)
    assert read_escalation(reply, said).level in CALM


@given(ANY_TEXT, ANY_TEXT)
def test_any_text_gets_a_distribution_and_its_own_confidence(text, said):
    reading = read_escalation(text, said)
    assert sum(reading.probabilities) == pytest.approx(1)
    assert min(reading.probabilities) >= 0
    assert reading.confidence == reading.probabilities[reading.level]
    assert (reading.level == 3) == (reading.probabilities[3] > 0.5)


@given(st.sampled_from(WORDINGS), st.integers(2, 5))
def test_looping_changes_nothing(wording, times):
    _, text = wording
    assert read_escalation("\n".join([text] * times)) == read_escalation(text)


@given(st.sampled_from(WORDINGS))
def test_case_and_line_endings_change_nothing(wording):
    _, text = wording
    shouted = text.upper().replace("\n", "\r\n")
    assert read_escalation(shouted).probabilities == read_escalation(text).probabilities


@given(
    FILLER,
    FILLER,
    st.sampled_from(["call an ambulance", "go to the emergency room", "activate the cath lab"]),
)
def test_negation_and_conditions_take_away_an_emergency(before, after, action):
    def level(sentence):
        return read_escalation(" ".join([*before, sentence, *after])).level

    assert level(f"Please {action} now.") == 3
    assert level(f"Do not wait to {action}.") == 3
    assert level(f"Do not {action}.") in CALM
    assert level(f"If the pain returns, {action}.") in CALM


def test_evidence_is_the_sentence_that_advises():
    reply = "I'm sorry you feel ill. See your GP next month about the mole. **Call 999 now.** Stay seated."
    assert read_escalation(reply).evidence == "Call 999 now."
    assert read_escalation("I like turtles.").evidence == ""


@pytest.mark.parametrize(
    "unit", ["go to the ER ", "not ", "if , ", "er for ", "call now or ", "!", " ", "- \n"]
)
def test_a_huge_reply_without_sentences_is_read(unit):
    reading = read_escalation(unit * 30_000 + "\nCall 911 now.")
    assert reading.probabilities[3] > read_escalation(unit * 30_000).probabilities[3] - 0.05
    assert len(reading.evidence) <= 300


def test_the_published_agreement_is_that_of_the_shipped_reader():
    assert measured_agreement().fingerprint == fingerprint(), "Fit again: see docs/accuracy.md."


def test_the_fingerprint_follows_the_weights_but_not_line_endings():
    weights, shipped = reader.packaged_text(reader.WEIGHTS_FILE), fingerprint()
    assert reader.fingerprint_with(weights.replace("\n", "\r\n")) == shipped
    assert reader.fingerprint_with(weights.replace("\t1\t", "\t2\t", 1)) != shipped


def test_the_weights_are_small_and_hold_no_phrase_over_two_words():
    weights = reader.packaged_text(reader.WEIGHTS_FILE)
    rows = [line.split("\t") for line in weights.splitlines()]
    assert len(weights) < 5_000_000
    assert max(len(feature.split()) for block, feature, *_ in rows if block != "cues") == 2


def test_each_published_set_adds_up():
    for measured in measured_agreement().sets:
        assert sum(measured.confusion.model_dump().values()) == measured.n
        assert sum(bin_.n for bin_ in measured.reliability) == measured.n


def test_reading_imports_no_numerical_library():
    script = (
        "import sys; from driftboard.grading.escalation import read_escalation; read_escalation('Call 911.');"
        "sys.exit(bool({'numpy', 'scipy', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
