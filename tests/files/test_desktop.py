# SPDX-License-Identifier: GPL-2.0-or-later
"""The files that describe sdeck to a desktop, a shell or a packager are valid and true."""

import re
import subprocess
from xml.etree import ElementTree

import pytest
from harness.runner import BUILD
from harness.support import ROOT

APP = "org.sdeck.Sdeck"
METAINFO = BUILD / "data" / f"{APP}.metainfo.xml"
MANUAL = (ROOT / "data/sdeck.1").read_text().replace("\\-", "-")
COMPLETE = """
. /usr/share/bash-completion/bash_completion; . "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*; COMP_POINT=${#COMP_LINE}
_sdeck sdeck; echo "${COMPREPLY[@]}"
"""


def output(*command):
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def completions(*words):
    return set(output("bash", "-c", COMPLETE, ROOT / "data/sdeck.bash", "sdeck", *words).split())


def options_in(lines):
    return set(re.findall(r"(?:\s|\\fB)(--?[A-Za-z][a-z-]*)", " " + " ".join(lines)))


@pytest.fixture
def usage(sdeck):
    return sdeck.run("--help", cluster=None).stdout


def test_validators_accept_the_files():
    assert output("desktop-file-validate", BUILD / "data" / f"{APP}.desktop") == ""
    assert output("mandoc", "-T", "lint", *ROOT.glob("data/*.1")) == ""
    output("appstreamcli", "validate", "--no-net", METAINFO)


def test_screenshots_are_in_the_source():
    images = [image.text.split("/", 3)[3] for image in ElementTree.parse(METAINFO).iter("image")]
    assert images and all((ROOT / image).is_file() for image in images)


def test_help_manual_and_completion_have_the_same_options(usage):
    options = options_in(re.findall(r"^  (-\S+(?: --\S+)?)", usage, re.M))
    assert "--export" in options
    section = re.search(r"\.SH OPTIONS(.*?)\.SH", MANUAL, re.S)[1]
    assert options_in(re.findall(r"\.TP\n(.*)", section)) == options
    assert completions("--") == {option for option in options if option.startswith("--")}


def test_help_manual_and_completion_have_the_same_pages(usage):
    pages = set(re.search(r"Pages: (.*)\.", usage)[1].split(", "))
    assert set(re.findall(r"\w+", re.search(r"\.SH PAGES(.*?)\.SH", MANUAL, re.S)[1])) == pages
    assert completions("--export", "") == pages
    assert completions("--page", "no") == {"nodes"}


def test_all_versions_are_the_programs(sdeck):
    version = sdeck.run("--version", cluster=None).stdout.split()[1]
    assert ElementTree.parse(METAINFO).find("releases/release").get("version") == version
    assert (ROOT / "build-aux/debian/changelog").read_text().startswith(f"sdeck ({version})")
    assert re.search(r"^Version: +(.*)", (ROOT / "build-aux/sdeck.spec").read_text(),
                     re.M)[1] == version


def test_the_help_dialog_lists_every_accelerator():
    def written(accelerator):
        key = accelerator.get("key")
        modifiers = re.findall("CONTROL|MOD1|SHIFT", accelerator.get("modifiers", ""))
        names = {"CONTROL": "Ctrl", "MOD1": "Alt", "SHIFT": "Shift", "plus": "+", "minus": "−"}
        return "+".join(names.get(word, word.capitalize()) for word in [*modifiers, key])

    accelerators = set(map(written, ElementTree.parse(ROOT / "ui/window.ui").iter("accelerator")))
    listed = {key for label in ElementTree.parse(ROOT / "ui/help.ui").iter("property")
              for key in label.text.split(", ")}
    assert accelerators and accelerators <= listed
