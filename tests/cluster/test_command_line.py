# SPDX-License-Identifier: GPL-2.0-or-later
"""Options are checked before any cluster or display is needed."""

import re

import pytest


def test_help_and_version(sdeck):
    result = sdeck.run("--help", cluster=None)
    assert result.returncode == 0
    for word in ("--page", "--filter", "--all", "--refresh", "--read-only", "--export",
                 "--columns", "--format", "partitions"):
        assert word in result.stdout
    assert re.fullmatch(r"sdeck \d+\.\d+\.\d+\n", sdeck.run("--version", cluster=None).stdout)


@pytest.mark.parametrize("arguments, cause", [
    (["--nonsense"], "--nonsense"),
    (["jobs"], "not an option"),
    (["--export"], "--export"),
    (["--export", "queue"], "The pages are: jobs, "),
    (["--export", "two\nlines"], "no page"),
    (["--export", "jobs", "--columns", "id,nmae"], "no column “nmae”"),
    (["--export", "jobs", "--format", "xml"], "table, csv, json"),
    (["--export", "jobs", "--filter", "memory>lots"], "not a size"),
    (["--export", "jobs", "--filter", 'name:"open'], "quote"),
    (["--export", "nodes", "--filter", "node:n[4-1]"], "not a host list"),
    (["--export", "jobs", "--filter", b"caf\xe9"], "UTF-8"),
    (["--export", "jobs", "--page", "nodes"], "leave out --page"),
    (["--format", "csv"], "--export"),
    (["--refresh", "0"], "seconds"),
    ([], "display"),
])
def test_mistake_is_one_clear_line(sdeck, arguments, cause):
    result = sdeck.run(*arguments, cluster=None)
    assert result.returncode > 0 and result.stdout == ""
    assert re.fullmatch(r"sdeck: .*\n", result.stderr) and cause in result.stderr


def test_messages_are_readable_in_the_c_locale(sdeck):
    for arguments in (["--help"], ["--export", "queue"]):
        result = sdeck.run(*arguments, cluster=None, env={"LANG": "C"})
        assert "jobs" in result.stdout + result.stderr and "?" not in result.stdout + result.stderr


def test_words_may_have_any_case_and_spaces(sdeck, cluster):
    result = sdeck.run("--export", "Nodes", "--columns", "Name, CPUs", "--format", "CSV",
                       "--filter", "-Node:N[2-4]")
    assert result.stdout == "name,cpus\nn1,4\n"
    with open("/dev/full", "w") as full:
        process = sdeck.start("--export", "nodes", stdout=full)
    assert process.wait() == 1 and "Could not write" in process.log.read_text()
