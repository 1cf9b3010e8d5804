"""The manual's links lead somewhere, and its guides give what they show."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def without_scores(text):
    """A retrained model may move them a little without making the page untrue."""
    return set(re.sub(r"\b0\.\d\d\b", "", text).splitlines()) - {"", "  …"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_every_link_leads_to_a_file_and_a_heading():
    def is_broken(page, link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    prose = {page: re.sub(r"(?s)```.*?```", "", page.read_text("utf-8")) for page in PAGES}
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):]+)\)", prose[page])]
    assert links and [(page.name, link) for page, link in links if is_broken(page, link)] == []


def test_the_walk_through_shows_real_output(newsburst, folder):
    steps = "".join(blocks("docs/start.md", "console")).split("$ ")[1:]
    assert steps
    for command, _, shown in (step.partition("\n") for step in steps):
        program, *arguments = shlex.split(command)
        if program == "cat":
            given = Path(*arguments).read_text("utf-8")
        else:
            run = newsburst(*arguments)
            given = run.out + run.err
        assert without_scores(shown) - without_scores(given) == set(), command


def test_the_recipe_for_a_stage_runs(folder, capsys):
    exec(blocks("CONTRIBUTING.md", "python")[-1], {})
    assert (
        capsys.readouterr().out == "not our beat: Norway's central bank raises interest rate to 5 percent\n"
    )
