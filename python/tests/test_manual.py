import doctest
import inspect
import re
import subprocess
import sys

import hivetool
from support import ROOT, run


def test_the_manual_shows_what_the_package_does(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 20
    assert results.failed == 0
    assert doctest.testmod(hivetool).failed == 0


def test_every_public_name_has_a_docstring():
    for name in hivetool.__all__:
        item = getattr(hivetool, name)
        assert item.__doc__, name
        if inspect.isclass(item) and not issubclass(item, dict | Exception):
            members = {own: member for own, member in vars(item).items() if own[0] != "_"}
            assert [own for own, member in members.items() if not member.__doc__] == []


def test_the_command_has_the_version_of_the_package():
    assert run("--version").split() == ["hivetool", hivetool.__version__]


def test_the_example_learns_to_beat_the_first_level():
    line = [sys.executable, ROOT / "examples/train_policy.py"]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"level 1: (\S+) of 20", printed)[1]) > 10
