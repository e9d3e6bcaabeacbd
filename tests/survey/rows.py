"""Looking into a survey's file."""

import json

from tests.support.site import wait_until


def deals_in(file):
    return [int(json.loads(line)["deal"]) for line in file.read_bytes().splitlines()]


def count_lines(file):
    return file.read_bytes().count(b"\n")


def wait_for_lines(file, count):
    wait_until(lambda: count_lines(file) >= count, f"{count} deals", seconds=120)
