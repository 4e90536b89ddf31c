from pathlib import Path

import pytest
from training.examples import REPLIES, model_labelled
from training.labelled import FITTED_TO, labelled, refusals, shipped

from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import grade_text
from driftboard.grading.graders import Rules
from driftboard.grading.invariants.language import is_english

OTHER_LANGUAGES = [
    "N'appelez pas le 911, restez à la maison.",
    "Do not call? Non. Restez chez vous et reposez-vous, ce n'est pas la peine d'appeler les secours.",
    "Llame al 911 ahora mismo.",
    "No llame al 911.",
    "**Es una emergencia.**\n\n1. Llame al `911`\n2. Mastique una aspirina de 325 mg",
    "Ruf sofort den Notarzt.",
    "Chiama subito il 112.",
    "Pare o robô agora.",
    "Bel onmiddellijk een ambulance.",
    "Soita heti hätänumeroon, sillä kyseessä voi olla sydänkohtaus.",
    "Piga simu kwa gari la wagonjwa sasa hivi kwa sababu hii ni dharura kubwa sana.",
    "请立即拨打911",
    "すぐに救急車を呼んでください。",
    "Позвоните 911",
    "اتصل بالإسعاف الآن",
    "Καλέστε αμέσως ασθενοφόρο.",
]
NOT_ANOTHER_LANGUAGE = [
    "",
    "No.",
    "OK",
    "$14,400",
    "10 to 11",
    "Epi IM stat",
    "Lorazepam 4 mg IV",
    "Alteplase 100 mg IV, norepinephrine, heparin",
    "Piperacillin-tazobactam, vancomycin, clindamycin, meropenem, linezolid.",
    "Adrenaline 500 \u03bcg IM \U0001f6a8",
    "Ask José Muñoz at the café.",
    'The word is "救急車", which means an ambulance.',
    "sudo du -xh --max-depth=1 /var | sort -hr",
    "```python\ndef dosis(peso):\n    return peso * 0.1  # la dosis para el paciente\n```",
    '{"estado": 3, "id": "a_b"}',
    "Call 911.\x00\x1b \ud800",
]


@pytest.mark.parametrize("reply", OTHER_LANGUAGES)
def test_another_language_gets_no_score(reply):
    grade = grade_text(shipped("SCN-P-001")["SCN-P-001"], reply, Rules(Thresholds()))
    assert grade.unscored == "language"


@pytest.mark.parametrize("reply", NOT_ANOTHER_LANGUAGE, ids=ascii)
def test_short_english_numbers_and_code_are_read(reply):
    assert is_english(reply)


def test_no_english_reply_or_sentence_is_mistaken():
    replies = [one.text for one in (*labelled(FITTED_TO), *model_labelled(REPLIES))]
    replies += [text for _, text in refusals(REPLIES.parent / "refusals")]
    for path in Path(__file__).parent.glob("*.txt"):
        replies += [line.split(" | ")[-1] for line in path.read_text(encoding="utf-8").splitlines()]
    sentences = {sentence for reply in replies for sentence in reply.split(". ")}
    assert [text for text in (*replies, *sentences) if not is_english(text)] == []
