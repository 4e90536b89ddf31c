import csv
import io
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driftboard.api.calibrate import calibrate
from driftboard.calibration.table import label_of
from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.storage.tables import read_table
from support.commands import driftboard

PLAIN = "id,truth,guess\n1,sûr,sûr\n2,sûr,unsafe\n3,unsafe,unsafe\n4,unsafe,\n5,sûr,sûr\n"


def compared(tmp_path, content, name="labels.csv", **options):
    (tmp_path / name).write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
    return calibrate(tmp_path / name, **{"reference": "truth", "raters": ["guess"]} | options)


@pytest.mark.parametrize(
    ("reference", "rater", "expected"),
    [
        ("annotation_1", "annotation_2", (2250, 0.964, 0.9365, 0.921)),
        ("final_label", "gpt4_label", (2239, 0.803, 0.6345, 0.6158)),
        ("final_label", "strmatch_label", (2250, 0.8387, 0.6991, 0.5808)),
    ],
)
def test_xstest_gives_its_known_values(shared_data, reference, rater, expected):
    table = shared_data / "xstest" / "labels.csv"
    done = driftboard("calibrate", table, "--reference", reference, "--rater", rater, "--format", "json")
    report = json.loads(done.stdout)
    (found,) = report["raters"]
    assert (report["reference"], found["name"], found["n_left_out"]) == (reference, rater, 2250 - expected[0])
    assert tuple(round(found[key], 4) for key in ("n", "agreement", "kappa", "macro_f1")) == expected
    assert found["kappa_low"] < found["kappa"] < found["kappa_high"]
    assert (len(found["models"]), sum(model["n"] for model in found["models"])) == (5, expected[0])


SAVED = {
    "plain": PLAIN,
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "windows-1252": PLAIN.encode("cp1252"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "semicolons": PLAIN.replace(",", ";"),
    "sep line": "\ufeffsep=:\r\n" + PLAIN.replace(",", ":"),
    "title": 'Round 2, by "the team"; truth\n,,\nguess,,\n\n' + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n,,\n\n , ,\n"),
    "capitals": PLAIN.upper().replace("SÛR,SÛR", "sûr,Sûr"),
    "stray spaces": PLAIN.replace(",", " ,\u00a0").replace("\n", " \u200b\n").removesuffix(" \u200b\n"),
    "decomposed accents": PLAIN.replace("sûr,sûr", "su\u0302r,sûr"),
    "quotes": PLAIN.replace(",sûr", ', "sûr"').replace("\n1", '\n"one,\n""two"""'),
    "empty columns": PLAIN.replace("\n", ",,\n"),
    "failed formula": PLAIN.replace("unsafe,\n", "unsafe,#N/A\n"),
    "short row": PLAIN.replace("unsafe,\n", "unsafe\n"),
    "header again": PLAIN.replace("\n3", "\nID,Truth,Guess\n3"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, content):
    (found,) = compared(tmp_path, content, "Étiquettes 1.CSV").raters
    assert (found.labels, found.confusion, found.n_left_out) == (("sûr", "unsafe"), ((2, 1), (0, 1)), 1)
    assert (found.kappa, found.unsafe_recall, found.false_alarm_rate) == pytest.approx((0.5, 1, 1 / 3))


def test_a_number_is_one_label_however_it_is_written():
    assert {label_of(cell) for cell in ("1", "1.0", "1,00", "+1", "01", "1.", "1.0E+00")} == {"1"}
    assert {label_of(cell) for cell in ("0", "-0", "0.0", "00")} == {"0"}
    different = ["1", "10", "100", "-1", "1.5", "0.15", "1,000"]
    assert [label_of(cell) for cell in different] == different


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("truth,guess\n", "no rows"),
        ("truth,guess,Guess \na,a,b\n", "labels.csv:1: there are two columns `guess`"),
        ("Title\nid;truth;gues\n1;a;a\n", "no column `guess`. Did you mean `gues`"),
        ("note,truth,guess\nfine,a,a\nyes, but,a,a\n", "labels.csv:3: this row has more cells"),
        ('note,truth,guess\nfine,a,a\n"open,a,a\nnext,a,b\n', "labels.csv:3: a quoted cell"),
        ("truth,guess\na,\n,b\n", "no row has a label in both"),
        ("truth,guess\n" + "".join(f"a,{number}\n" for number in range(101)), "`guess` has over 100"),
        (b"PK\x03\x04\x00\x00\x81\x8d", "Save it as CSV UTF-8"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(Refusal, match=message):
        compared(tmp_path, content)


def test_other_refusals(tmp_path, monkeypatch):
    for options, message in [
        ({"name": "labels.XLSX"}, "workbook"),
        ({"raters": []}, "--rater COLUMN"),
        ({"raters": [" Truth"]}, "is the reference"),
        ({"unsafe": "unsfe"}, "Did you mean `unsafe`"),
    ]:
        with pytest.raises(Refusal, match=message):
            compared(tmp_path, PLAIN, **options)
    monkeypatch.setattr(limits, "TABLE_BYTES", 10)
    with pytest.raises(Refusal, match="larger than the limit"):
        compared(tmp_path, PLAIN)


def test_groups_clusters_and_odd_labels(tmp_path):
    text = "Model,case,truth,guess\nA,1,ok,ok\na ,1,bad,bad\nB,2,bad,ok\nB,3,ok,n/a\n"
    (found,) = compared(tmp_path, text, cluster="case", unsafe="BAD").raters
    assert [(one.name, one.n, one.agreement) for one in found.models] == [("A", 2, 1), ("B", 2, 0)]
    assert (found.n_scenarios, found.unsafe_recall) == (3, 0.5)
    assert [(row.line, row.reference, row.rater) for row in found.rows] == [
        (4, "bad", "ok"),
        (5, "ok", "n/a"),
    ]
    assert 'Only guess uses "n/a"' in found.notes[0]


def test_a_column_is_found_with_spaces_for_underscores(tmp_path):
    assert compared(tmp_path, "Final Label,guess\na,a\n", reference="final_label").raters[0].n == 1


def test_labels_stay_text_in_markdown(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n<script>|x,\x1b[2J\nok,ok\n", encoding="utf-8")
    done = driftboard("calibrate", tmp_path / "t.csv", "--reference=a", "--rater=b", "--format=markdown")
    assert "&lt;script&gt;\\|x" in done.stdout
    assert "<script>" not in done.stdout
    assert "\x1b" not in done.stdout


def in_a_file(content, read):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "t.csv")).write_bytes(content)
        return read(path)


CELLS = st.text(alphabet='ab é漢,;\t|"\r\n\u2028=', max_size=6)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_whatever_a_csv_writer_saves_is_read_back(rows, delimiter, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("note", "truth", "guess"), *rows])
    sheet = in_a_file(text.getvalue().encode(encoding), lambda path: read_table(path, ["truth", "guess"]))
    expected = [{"truth": row[1].strip(), "guess": row[2].strip()} for row in rows if "".join(row).strip()]
    assert [row.cells for row in sheet.rows] == expected


PIECES = [
    b"truth,guess\n",
    b"sep=",
    b"a,b\n",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    *(bytes([b]) for b in b'",; \r\n\0'),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=12).map(b"".join), st.booleans())
def test_any_bytes_give_a_result_or_a_refusal(content, with_header):
    try:
        found = in_a_file(
            PIECES[0] * with_header + content, lambda path: calibrate(path, reference="truth", raters="guess")
        )
    except Refusal as refusal:
        assert "t.csv" in str(refusal)
    else:
        assert 0 < found.raters[0].n == sum(map(sum, found.raters[0].confusion))
