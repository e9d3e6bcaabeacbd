"""`paciencia survey`, within one process: its file, its resuming and its summary."""

import json
from pathlib import Path

import pytest
from PIL import Image

from paciencia.deals import deal
from paciencia.notation import read_move
from paciencia.rules import VARIANTS, wins
from tests.support.command import paciencia
from tests.survey.rows import deals_in

# Deals 2661 to 2663 of Spanish Patience in format 1. Never rewrite it: such files are out there.
STORED = (Path(__file__).parents[1] / "data" / "survey-format-1.jsonl").read_bytes()
FIRST, SECOND, THIRD = STORED.splitlines(keepends=True)
JOB = "spanish-patience --deals 2661-2665"


def survey(job, out, *more):
    return paciencia(f"survey {job} --jobs 1 --out", out, *more)


def test_each_deal_is_written_once_in_order_and_summed_up(out):
    result = survey("spanish-patience --deals 2601-2700", out)
    last = json.loads(out.read_text().splitlines()[-1])
    assert deals_in(out) == list(range(2601, 2701))
    assert wins(deal(VARIANTS["spanish-patience"], 2700), map(read_move, last["moves"]))
    assert result.stdout.splitlines()[:5] == [
        "Spanish Patience, deals 2601-2700, up to 10 s each",
        "Won        99",
        "Lost        1  (2662)",
        "Unknown     0",
        "Winnable  94.5% to 99.9% (95% Wilson interval)",
    ]


def test_unknown_deals_are_named_and_widen_the_interval(out):
    result = survey("spider-4 --deals 14934 --seconds 0.001", out)
    assert "Unknown   1  (14934)\nWinnable  0.0% to 100.0%" in result.stdout
    assert "count as lost at its low end" in result.stdout


def test_lines_can_go_to_standard_output():
    result = survey("spider-1 --deals 99999999999999999999", "-")
    assert json.loads(result.stdout)["deal"] == "9" * 20
    assert "Won       1" in result.stderr


def test_new_lines_have_the_fields_of_stored_ones(out):
    survey(JOB, out)
    old, new = json.loads(FIRST), json.loads(out.read_text().splitlines()[0])
    assert {name: type(new[name]) for name in old} == {name: type(old[name]) for name in old}


@pytest.mark.parametrize(
    "tail",
    [b"", THIRD[:1], THIRD[:60], THIRD[:-20], THIRD[:-1], b"\0" * 4096, THIRD[:200] + b"\0" * 9],
    ids=len,
)
def test_it_goes_on_after_a_torn_line(out, tail):
    out.write_bytes(FIRST + SECOND + tail)
    result = survey(JOB, out)
    assert out.read_bytes().startswith(FIRST + SECOND)
    assert deals_in(out) == list(range(2661, 2666))
    assert "Won       4\nLost      1  (2662)" in result.stdout
    assert "Going on from deal 2663." in result.stderr


def test_a_file_that_an_editor_has_saved_reads_the_same(out):
    out.write_bytes(b"\xef\xbb\xbf" + STORED.replace(b"\n", b"\r\n") + b"\r\n")
    assert "Going on from deal 2664." in survey(JOB, out).stderr


def test_a_finished_file_is_only_summed_up(out):
    out.write_bytes(STORED)
    assert "Won       2" in survey("spanish-patience --deals 2661-2663", out).stdout
    assert out.read_bytes() == STORED


@pytest.mark.parametrize(
    ("job", "content", "message"),
    [
        ("bakers-dozen --deals 2661-2665", STORED, "of spanish-patience, not of bakers-dozen"),
        (JOB + " --seconds 1", STORED, "made with --seconds 10.0, not 1.0"),
        (JOB + " --shortest", STORED, "made without --shortest"),
        ("spanish-patience --deals 1-9999", STORED, "Line 1 has deal 2661 where this survey has 1"),
        ("spanish-patience --deals 2661-2662", STORED, "goes on past deal 2662"),
        (JOB, FIRST + THIRD, "Line 2 has deal 2663"),
        (JOB, FIRST + FIRST, "Line 2 has deal 2661"),
        (JOB, FIRST[:-50] + SECOND + THIRD[:9], "Line 1 is not a survey's"),
        (JOB, STORED.replace(b'"format": 1', b'"format": 2'), "a newer Paciencia"),
        (JOB, STORED.replace(b"unwinnable", b"lost"), "Line 2 is not a survey's"),
        (JOB, b"my notes, with no line end", "Line 1 is not a survey's"),
        (JOB, b"[1, 2]\n", "Line 1 is not a survey's"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_jobs_file_is_refused_and_left_alone(out, job, content, message):
    out.write_bytes(content)
    result = survey(job, out)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert out.read_bytes() == content


def test_a_full_disk_is_reported():
    result = survey(JOB, "/dev/full")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "No space left on device" in result.stderr


def test_a_missing_extra_is_named_before_any_work(out, tmp_path, monkeypatch):
    monkeypatch.setattr("paciencia.cli.survey.find_spec", lambda _: None)
    result = survey(JOB, out, "--plot", str(tmp_path / "plot.png"))
    assert (result.exit_code, out.read_bytes()) == (2, b"")
    assert "paciencia[plot]" in result.stderr


@pytest.mark.slow
def test_the_plot_shows_wins_and_losses(out, tmp_path):
    for name in ("plot.svg", "plot.png"):
        survey(JOB, out, "--plot", str(tmp_path / name))
    assert "Lost: 1" in (tmp_path / "plot.svg").read_text()
    with Image.open(tmp_path / "plot.png") as picture:
        assert picture.size == (960, 504)
