import errno
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from filelock import FileLock

from driftboard.api.cache import cache as cache_command
from driftboard.cli.cache import cache as command_line
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from driftboard.serving import cache, resources

DIGEST = "0123456789abcdef01234567"
ENTRIES = [
    "engines/tuned-abc",
    *(f"models/owner-{name}-{DIGEST}" for name in ("Big-v1-5", "Big-v1-5-Base", "Big-v1-5-Q4_K_M")),
]


@pytest.fixture
def filled(tmp_path, monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path))
    for entry in ENTRIES:
        cache.fill_once(tmp_path / entry, lambda to: (to / "file").write_bytes(bytes(2_000_000)), SILENT)
    (tmp_path / "models" / "the-users-own").mkdir()
    return tmp_path


def test_the_command_lists_each_entry_with_its_size(filled):
    (filled / ENTRIES[1] / ".whole").unlink()
    lines = [line.split() for line in CliRunner().invoke(command_line).stdout.splitlines()]
    assert lines[0] == ["2", "MB", "engine", "tuned-abc"]
    assert [line[-1] == "(unfinished)" for line in lines].count(True) == 1
    assert lines[4:] == [["8", "MB", "in", str(filled)]]


@pytest.mark.parametrize(
    ("name", "gone"),
    [
        ("tuned-abc", [0]),
        ("owner/Big-v1.5", [1, 3]),
        ("*q4_k_m*", [3]),
        (ENTRIES[2][7:], [2]),
        ("*", [0, 1, 2, 3]),
    ],
)
def test_it_removes_what_is_named_and_nothing_else(filled, name, gone):
    assert len(cache_command(remove=name).removed) == len(gone)
    assert [number for number, entry in enumerate(ENTRIES) if not (filled / entry).exists()] == gone
    assert (filled / "models" / "the-users-own").exists()


@pytest.mark.parametrize("name", ["owner", "", "..", "../engines", "models", "the-users-own"])
def test_an_unknown_name_removes_nothing(filled, name):
    with pytest.raises(Refusal, match="the cache holds no"):
        cache_command(remove=["tuned-abc", name])
    assert len(cache_command().entries) == len(ENTRIES)


def test_an_entry_that_is_being_written_is_not_removed(filled):
    with FileLock(f"{filled / ENTRIES[3]}.lock"), pytest.raises(Refusal, match="another process"):
        cache_command(remove="*")
    assert len(cache_command().entries) == len(ENTRIES)


def test_a_noted_digest_does_not_outlive_its_file(filled):
    file = filled / ENTRIES[1] / "file"
    before = cache.sha256_of(file)
    file.write_bytes(b"other")
    assert cache.sha256_of(file) != before


def test_disk_on_one_device_adds_up_and_one_message_names_all_that_is_short(tmp_path):
    most = shutil.disk_usage(tmp_path).free * 2 // 3
    resources.require_room("It", {tmp_path / "a": most})
    with pytest.raises(Refusal, match=r"It needs about .* GB of disk .*; and 9,000.0 GB of memory"):
        resources.require_room("It", {tmp_path / "a": most, tmp_path / "b": most}, memory=9 * 10**12)


def test_what_a_killed_process_left_is_not_taken_for_whole(tmp_path):
    killed = (
        "import os, pathlib, sys; from driftboard.serving.cache import fill_once; "
        "fill_once(pathlib.Path(sys.argv[1]), lambda to: ((to / 'half').touch(), os._exit(9)), None)"
    )
    entry = tmp_path / "entry"
    subprocess.run([sys.executable, "-c", killed, entry])
    assert (entry / "half").exists()
    cache.fill_once(entry, lambda folder: (folder / "all").touch(), SILENT)
    assert [file.name for file in entry.glob("[!.]*")] == ["all"]


def test_an_entry_is_filled_once_by_many(tmp_path):
    fills = []

    def fill(folder):
        fills.append(folder)
        threading.Event().wait(0.2)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cache.fill_once(tmp_path / "entry", fill, SILENT), range(4)))
    assert len(fills) == 1


def fails_midway(folder):
    (folder / "half").touch()
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_gets_one_message_and_its_space_back(tmp_path):
    with pytest.raises(Refusal, match=r"the disk is full.*DRIFTBOARD_CACHE"):
        cache.fill_once(tmp_path / "entry", fails_midway, SILENT)
    assert not (tmp_path / "entry").exists()
