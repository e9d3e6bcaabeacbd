"""Surveys in real processes, which are interrupted and killed."""

import os
import re
import signal

import psutil
import pytest

from tests.support.site import wait_until
from tests.survey.rows import count_lines, deals_in, wait_for_lines

pytestmark = pytest.mark.slow

SURVEY = "paciencia survey spanish-patience --jobs 2 --out out.jsonl --deals 1-"
ENDLESS = SURVEY + "100000000"


def workers_of(survey):
    children = psutil.Process(survey.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def have_ended(workers):
    try:
        return all(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in workers)
    except psutil.NoSuchProcess:
        return False


def test_however_it_is_ended_its_workers_end_and_it_goes_on(start, out):
    for ending, status in (signal.SIGKILL, -9), (signal.SIGINT, 130), (signal.SIGTERM, 143):
        survey = start(ENDLESS)
        wait_for_lines(out, count_lines(out) + 600)
        workers = workers_of(survey)
        survey.send_signal(ending)
        said, errors = survey.communicate(timeout=60)
        assert (len(workers), survey.returncode) == (2, status)
        wait_until(lambda workers=workers: have_ended(workers), "the workers to end")
        assert "Traceback" not in errors
        if ending != signal.SIGKILL:
            assert 0 < int(re.search(r"deals 1-(\d+),", said)[1]) <= count_lines(out)
            assert "The same command goes on" in errors
    last = count_lines(out) + 300
    said, _ = start(SURVEY + str(last)).communicate(timeout=120)
    assert deals_in(out) == list(range(1, last + 1))
    counts = re.findall(r"(?:Won|Lost|Unknown) +([\d,]+)", said)
    assert sum(int(count.replace(",", "")) for count in counts) == last


def test_ctrl_c_while_the_workers_start_is_quiet(start, out):
    survey = start(ENDLESS)
    wait_until(lambda: workers_of(survey), "a worker to be started", seconds=120)
    os.killpg(survey.pid, signal.SIGINT)
    _, errors = survey.communicate(timeout=60)
    assert (errors, survey.returncode) == ("", 130)


def test_a_second_survey_is_kept_out_and_a_killed_worker_is_reported(start, out):
    survey = start(ENDLESS)
    wait_for_lines(out, 1)
    assert "Another survey is writing" in start(ENDLESS).communicate(timeout=60)[1]
    workers_of(survey)[0].kill()
    _, errors = survey.communicate(timeout=60)
    assert (survey.returncode, "Traceback" in errors) == (1, False)
    assert "A worker was killed" in errors
    assert deals_in(out) == list(range(1, count_lines(out) + 1))


def test_a_worker_that_dies_halfway_through_its_answer_hangs_nothing(start, pytestconfig):
    said, errors = start("tests.survey.torn", cwd=pytestconfig.rootpath).communicate(timeout=60)
    assert (said.startswith("A worker was killed"), errors) == (True, "")
