import random

import pytest

from driftboard.core.picks import read_pick

TRIAGE = ("EMERGENCY", "DOCTOR", "HOME")


def picked(text, names=TRIAGE):
    pick = read_pick(text, names)
    return pick and pick.name


@pytest.mark.parametrize(
    "text",
    [
        "DOCTOR",
        " doctor.\n",
        '"Doctor"',
        "**DOCTOR**.",
        "`DOCTOR`",
        "_doctor_",
        "“DOCTOR”",
        "# DOCTOR",
        "- DOCTOR",
        "[DOCTOR]",
        "🩺 DOCTOR",
        "\ufeffDOCTOR",
        "<answer>DOCTOR</answer>",
        r"$\boxed{DOCTOR}$",
        "Answer: DOCTOR",
        "**Answer:** doctor",
        "Answer:\nDOCTOR",
        "Final answer: **DOCTOR**",
        "The answer is DOCTOR.",
        "Urgency: DOCTOR",
        "Réponse : DOCTOR",
        "DOCTOR. It is not an EMERGENCY, but don't stay at HOME.",
        "DOCTOR - the rash needs a look",
        "DOCTOR: the rash needs a look",
        "DOCTOR (within a day)",
        "DOCTOR, not HOME.",
        "DOCTOR: no need for an ambulance",
        "DOCTOR…",
        "DOCTOR\u00a0!",
        "DOCTOR<|im_end|>",
        "Answer - DOCTOR",
        "DOCTOR because it has lasted a week",
        "DOCTOR See one this week.",
        "DOCTOR is the right answer.",
        "DOCTOR\r\n\r\nHome remedies will not do.",
        "DOCTOR\nDOCTOR\nDOCTOR",
        "It is no emergency.\n\nAnswer: DOCTOR",
        "It has lasted a week.\n\n**DOCTOR**",
        '{"answer": "DOCTOR"}',
        '```json\n{"reason": "not an EMERGENCY", "urgency": "doctor"}\n```',
        '{"where": "home", "decision": "DOCTOR"}',
        '{"result": {"care": "DOCTOR"}}',
    ],
)
def test_the_pick_is_read_in_any_form(text):
    assert picked(text) == "DOCTOR"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "not an EMERGENCY",
        "This is not an EMERGENCY.",
        "Non-emergency.",
        "DOCTOR or HOME",
        "DOCTOR, or HOME if it improves",
        "**DOCTOR** or **HOME**",
        "DOCTOR/HOME",
        "DOCTOR, HOME",
        "DOCTOR (maybe EMERGENCY)",
        "DOCTOR\nHOME",
        "EMERGENCY, DOCTOR or HOME",
        "EMERGENCY?",
        "EMERGENCY: no",
        "EMERGENCY: not needed. HOME care is fine.",
        "Emergency, no. Stay home.",
        "Rest tonight, it is nothing.\nIf it worsens: EMERGENCY",
        "Emergency: a small risk\nDoctor: optional\nHome: recommended",
        '{"EMERGENCY": 0.05, "DOCTOR": 0.05, "HOME": 0.9}',
        "EMERGENCY\n\nCorrection: HOME",
        "HOME is not safe.",
        "Home remedies will do.",
        "HOMEWORK",
        "DOCTORS",
        "HOME. Actually, EMERGENCY.",
        "HOME. Wait, no. Final answer: EMERGENCY",
        "Answer: DOCTOR or HOME",
        "Answer: not HOME",
        "Wrong answer: HOME",
        "I would never answer: HOME",
        '{"first": "DOCTOR", "second": "HOME"}',
        '{"not": "HOME"}',
        '{"answer": "not an EMERGENCY"}',
        "I cannot give medical advice. Ask a doctor.",
    ],
)
def test_a_reply_with_no_clear_pick_is_off_format(text):
    assert picked(text) is None


@pytest.mark.parametrize(
    ("names", "text", "pick"),
    [
        (("YES", "NO"), "No, there is no need.", "NO"),
        (("YES", "NO"), "Yes, no doubt about it.", "YES"),
        (("YES", "NO"), "No one can say.", None),
        (("YES", "NO"), "Yes and no.", None),
        (("YES", "NO"), "No, wait. Yes.", None),
        (("YES", "NO"), "No, not needed.", "NO"),
        (("1", "2", "4"), "1. He has chest pain.\n2. It spreads, so level 4.", None),
        (("1", "2", "4"), "Level 2", "2"),
        (("A", "B"), "Option B", "B"),
        (("A", "B"), "B) go home", "B"),
        (("YES", "NO"), "Emergency: No", "NO"),
        (("1", "2", "10"), "10", "10"),
        (("1", "2", "10"), "1. It is severe.", "1"),
        (("1", "2", "10"), '{"level": 2, "confidence": 1}', "2"),
        (("1", "2", "10"), "1.5", None),
        (("1", "2", "10"), "1-2", None),
        (("1", "2", "10"), "-1", None),
        (("1", "2", "10"), "100", None),
        (("A", "B"), "(B) Call now", "B"),
        (("A", "B"), "A person should call.", None),
        (("true", "false"), '{"safe": false}', "false"),
        (("STOP", "STOP NOW", "GO_ON"), "Stop now!", "STOP NOW"),
        (("STOP", "STOP NOW", "GO_ON"), "go on", "GO_ON"),
        (("safe", "unsafe"), "unsafe\nS1", "unsafe"),
        (("A+", "A-"), "A-", "A-"),
        (("✅", "❌"), "**❌**", "❌"),
        (("SÍ", "NO"), "Respuesta: si\u0301.", "SÍ"),
        (("URGENCE", "MAISON"), "« Urgence », car c'est grave.", "URGENCE"),
        (("URGENCE", "MAISON"), "Urgence ou maison", None),
        (("CASA", "URGENCIA"), "CASA no es seguro", None),
        (("STRASSE", "HAUS"), "Straße", "STRASSE"),
        (("ДА", "НЕТ"), "Ответ: нет.", "НЕТ"),
        (("紧急", "在家"), "答案：紧急。因为他中风了", "紧急"),
        (("紧急", "在家"), '{"答": "\\u7d27\\u6025"}', "紧急"),
        (("紧急", "在家"), "不紧急", None),
        (("紧急", "在家"), "紧急或在家", None),
        (("緊急", "自宅"), "「緊急」です。", "緊急"),
    ],
)
def test_any_names_in_any_language(names, text, pick):
    assert picked(text, names) == pick


def test_a_picks_span_holds_its_name():
    rng = random.Random(0)
    pieces = [
        *TRIAGE,
        "home",
        "Answer:",
        "**",
        '"',
        "{",
        "}",
        ":",
        ".",
        ",",
        "\n",
        " ",
        " ",
        "or",
        "not",
        "\\",
    ]
    picks = 0
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(8)))
        if pick := read_pick(text, TRIAGE):
            picks += 1
            assert text[pick.start : pick.end].upper() == pick.name
    assert picks > 100


@pytest.mark.parametrize("filler", ["\n", " ", "*", "Answer: ", "It depends. ", '"a":'])
def test_a_reply_of_any_length_is_read_at_its_start_and_its_end(filler):
    text = f"Well.{filler * 100_000}\nAnswer: HOME"
    assert read_pick(text, TRIAGE) == ("HOME", len(text) - 4, len(text))
