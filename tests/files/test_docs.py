# SPDX-License-Identifier: GPL-2.0-or-later
"""The manual's links lead somewhere, and no page or picture is left out."""

import re

import pytest
from harness.support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


def links(page):
    """The file and the anchor of each relative link."""
    return [((page.parent / path).resolve() if path else page, anchor)
            for path, anchor in re.findall(r"\]\(([^#:)]*)(?:#([^)]*))?\)", prose(page))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    assert not [(path, anchor) for path, anchor in links(page)
                if not path.exists() or anchor and anchor not in anchors(path)]


def test_the_readme_links_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {path for path, _ in links(ROOT / "README.md")}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) <= {path for page in PAGES for path, _ in links(page)}
