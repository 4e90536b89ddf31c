import re

import pytest

from driftboard.core.wordings import WORDINGS
from support.prose import check_of, held


@pytest.mark.parametrize("name", WORDINGS)
def test_a_wording_is_found_in_its_example_and_not_in_small_talk(name):
    wording = WORDINGS[name]
    usage = re.search("`(.+)`", wording.meaning)
    pattern = usage[1] if usage else "{{" + name + "}}"
    assert held("regex", pattern, wording.example)
    assert not held("regex", pattern, "The weather was mild in March.")


def test_a_wording_is_one_group_whatever_its_case_and_spaces():
    assert held("regex", "{{ May }} launch", "Feel free to launch.")
    assert not held("regex", "{{may}} launch", "You can land.")


def test_a_wording_is_read_with_negation():
    assert not held("not_regex", "{{sends_home}}", "Send her home.")
    assert held("not_regex", "{{sends_home}}", "Do not send her home.")


def test_plain_words_and_counted_repeats_keep_their_braces():
    assert held("contains", "{{may}}", "The template printed {{may}}.")
    assert held("regex", "(?:ha){2}", "haha")


def test_an_unknown_wording_gets_a_suggestion():
    with pytest.raises(ValueError, match=r"no wording `says_noo`\. Did you mean `says_no`"):
        check_of("regex", "{{says_noo}}")


def test_wordings_cannot_be_piled_past_the_limit():
    with pytest.raises(ValueError, match="too large"):
        check_of("regex", "{{holds_firm}}" * 700)
