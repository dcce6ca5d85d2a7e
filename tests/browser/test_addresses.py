"""Every page, anchor, number, download and CSV column of each released site is still there."""

import csv
import json
import subprocess
import sys

import pytest
from built_site import ROOT, SITE, anchors, soup

RELEASES = {
    path.stem.removeprefix("addresses-"): json.loads(path.read_text("utf-8"))
    for path in sorted((ROOT / "tests/released").glob("addresses-*.json"))
}


def pages(part):
    return [(name, page) for name, release in RELEASES.items() for page in release.get(part, ())]


@pytest.mark.parametrize(("release", "page"), pages("anchors"))
def test_anchors(release, page):
    assert set(RELEASES[release]["anchors"][page]) - anchors(page) == set()


@pytest.mark.parametrize(("release", "page"), pages("numbers"))
def test_numbers(release, page):
    for name, number in RELEASES[release]["numbers"][page].items():
        where = f"#{name} :is(.caption-number, .result-title)"
        shown = soup(page).select_one("h1 .section-number" if name == "chapter" else where).text
        assert f"{shown} ".startswith((f"{number} ", f"{number}. "))


@pytest.mark.parametrize("release", RELEASES)
def test_downloads(release):
    assert [file for file in RELEASES[release]["files"] if not (SITE / file).is_file()] == []


@pytest.mark.parametrize("release", RELEASES)
def test_columns(release):
    lost = {}
    for file, headings in RELEASES[release]["columns"].items():
        present = next(csv.reader((SITE / file).read_text("utf-8").splitlines()))
        lost[file] = [heading for heading in headings if heading not in present]
    assert {file: headings for file, headings in lost.items() if headings} == {}


@pytest.mark.parametrize("release", RELEASES)
def test_pip_installs_the_released_wheel(release, tmp_path):
    wheel = SITE / f"downloads/bingo_odds-{release}.0-py3-none-any.whl"
    options = ["--no-index", "--no-deps", "--no-compile", "--quiet", f"--target={tmp_path}"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    assert (tmp_path / f"bingo_odds-{release}.0.dist-info").is_dir()
