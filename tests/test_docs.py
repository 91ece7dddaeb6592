"""The manual's examples are run, and its links followed."""

import doctest
import re
import shlex

import pytest
from click.testing import CliRunner

from app.cli import cli
from tests.app.command import run
from tests.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "assets/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    found = (
        re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S) for page in PAGES
    )
    return "\n".join(block for page in found for block in page)


def test_the_python_examples():
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 20) == (0, True)


@pytest.mark.parametrize(
    "example", blocks("console").split("$ wordgames-tui ")[1:], ids=lambda text: text[:20]
)
def test_the_commands(example):
    command, _, shown = example.partition("\n")
    printed = "\n".join(map(str.rstrip, run(*shlex.split(command)).stdout.splitlines()))
    assert doctest.OutputChecker().check_output(shown.strip(), printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        text = (page.parent / path if path else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower().replace("'", ""), re.M)
        assert not anchor or anchor.replace("-", " ") in headings


def test_shell_completion():
    asked = {"COMP_WORDS": "wordgames-tui solve ma", "COMP_CWORD": "2"}
    asked["_WORDGAMES_TUI_COMPLETE"] = "bash_complete"
    assert (
        CliRunner().invoke(cli, env=asked, prog_name="wordgames-tui").stdout == "plain,mastermind\n"
    )
