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
LOCAL_LINK = re.compile(r"\]\((?!https:)(?P<path>[^)#]*)#?(?P<anchor>[^)]*)\)")


def code_blocks(language):
    """Return all the manual's code blocks in a language, as one text."""
    blocks = []
    for page in PAGES:
        blocks += re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return "\n".join(blocks)


def command_examples():
    """Return a test's parameters for each example of a command: its arguments and its output."""
    _, *examples = code_blocks("console").split("$ wordgames-tui ")
    parameters = []
    for example in examples:
        arguments, _, shown = example.partition("\n")
        parameters.append(pytest.param(arguments, shown.strip(), id=arguments))
    return parameters


def headings_of(page):
    """Return a page's headings in lower case and without apostrophes, as links spell them."""
    text = page.read_text("utf-8").lower().replace("'", "")
    return re.findall(r"^#+ (.*)", text, re.MULTILINE)


def test_the_python_examples_give_what_they_show():
    examples = doctest.DocTestParser().get_doctest(code_blocks("pycon"), {}, "docs", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.failed == 0
    assert results.attempted > 20


@pytest.mark.parametrize(("arguments", "shown"), command_examples())
def test_a_command_prints_what_the_manual_shows(arguments, shown):
    lines = run(*shlex.split(arguments)).stdout.splitlines()
    printed = "\n".join(line.rstrip() for line in lines)
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in LOCAL_LINK.findall(page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            assert anchor.replace("-", " ") in headings_of(target)


def test_a_shell_completes_a_games_name():
    request = {
        "_WORDGAMES_TUI_COMPLETE": "bash_complete",
        "COMP_WORDS": "wordgames-tui solve ma",
        "COMP_CWORD": "2",
    }
    result = CliRunner().invoke(cli, env=request, prog_name="wordgames-tui")
    assert result.stdout == "plain,mastermind\n"
