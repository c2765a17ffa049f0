"""Runs every `sh` block of the README and the manual, and checks the output that they show."""
import contextlib
import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from program import BUILD, DICELAB, ROOT, call, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# This script stands in for dicelab. It drops the sizes that a page gives, and adds small ones.
SMALL = r"""#!/bin/bash
words=() size=(--games 40)
while (($#)); do
    case $1 in
        --games | --matches | --generations | --search-games) shift ;;
        --match-to) size=(--matches 10) && words+=("$1") ;;
        --lines) shift ;;
        --effort) shift && words+=(--effort 0.01) ;;
        expert | expert:level=?)
            level=${1#expert}
            [[ ${words[*]} =~ gioul|gul-bara ]] && words+=("$1") || words+=("expert:effort=0.01${level/:/,}") ;;
        *) words+=("$1") ;;
    esac
    shift
done
case ${words[0]}:${words[1]} in
    tune:*) size+=(--generations 1 --search-games 10) ;;
    advise:gioul | advise:gul-bara) size=(--games 8 --candidates 2) ;;
    distill:*) size+=(--lines 1) ;;
    train:gioul | train:gul-bara) ;;
    train:*) size=() ;;
    review:*) [[ ${words[*]} != *--record* ]] || size=() ;;
    solve:* | advise:* | replay:* | moves:* | list:* | merge:* | experiment:* | -*) size=() ;;
esac
"$REAL" "${words[@]}" "${size[@]}"
code=$?
[[ ${words[0]} == compare && $code == 4 ]] || exit $code
"""


def commands_of(page):
    return "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))


def examples_of(page):
    """Returns the commands and the output of each `sh` block that is directly followed by a `text` block."""
    block = r"((?:(?!```).*\n)*)```\n"
    return re.findall(rf"^```sh\n{block}\n*```text\n{block}", page.read_text(), re.MULTILINE)


def enter_examples(program, commands):
    """Enters a copy of docs/examples, and returns an environment in which the script `program` stands for dicelab."""
    shutil.copytree(ROOT / "docs" / "examples", "examples")
    Path("images").mkdir()
    os.chdir("examples")
    scripts = Path("scripts").resolve()
    scripts.mkdir()
    python = f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(BUILD / "python"))} exec {shlex.quote(sys.executable)} -B "$@"\n'
    for name, text in {"run": program, "dicelab": program, "python": python}.items():
        (scripts / name).write_text(text)
        (scripts / name).chmod(0o755)
    for name in ("plot", "dicelab-plot"):
        (scripts / name).symlink_to(ROOT / "scripts" / "plot")
    if "scripts/python" in commands and subprocess.run([scripts / "python", "-c", "import dicelab"]).returncode != 0:
        pytest.skip("this build has no module for this Python")
    return {**os.environ, "REAL": DICELAB, "PATH": f"{scripts}:{os.environ['PATH']}",
            "CPATH": str(ROOT / "strategies" / "outside")}


def lines_on_terminal(commands, environment):
    """Returns the lines that the commands leave on a terminal. A progress bar is drawn over, and so is not one."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(["bash", "-e", "-c", commands], env=environment, stdin=subprocess.DEVNULL,
                               stdout=theirs, stderr=theirs)
    os.close(theirs)
    printed = b""
    with contextlib.suppress(OSError):  # Linux reports the end of a terminal's output as an error.
        while piece := os.read(ours, 4096):
            printed += piece
    os.close(ours)
    text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", printed.decode())
    assert process.wait() == 0, text
    return [line.rstrip().rpartition("\r")[2] for line in text.split("\n")]


@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)], ids=lambda page: page.name)
def test_every_command_runs(page):
    environment = enter_examples(SMALL, commands_of(page))
    for study in Path().glob("*.toml"):
        study.write_text(re.sub(r"^games = .*", "games = 8", study.read_text(), flags=re.MULTILINE))
    result = subprocess.run(["bash", "-ex", "-c", commands_of(page)], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)], ids=lambda page: page.name)
def test_the_output_shown_is_what_a_terminal_gets(page):
    """The commands run at full size. A page may leave lines out, and a line of only `…` marks such a cut."""
    examples = examples_of(page)
    environment = enter_examples('#!/bin/sh\nexec "$REAL" "$@"\n', "".join(commands for commands, _ in examples))
    for commands, shown in examples:
        printed = lines_on_terminal(commands, environment)
        remaining = iter(printed)
        for line in map(str.rstrip, shown.splitlines()):
            if line.strip() not in ("", "…"):
                assert line in remaining, "\n".join([commands, *printed])


def test_every_link_leads_somewhere():
    for page in PAGES:
        prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], (page.name, anchor)


def test_the_manual_names_every_option():
    manual = "".join(page.read_text() for page in PAGES)
    for command in re.findall(r"^  (\w+) ", run("").stdout.split("Games:")[0], re.MULTILINE):
        for option in re.findall(r"^  (--[a-z-]+)", run(command + " --help").stdout, re.MULTILINE):
            assert option in manual, (command, option)


@pytest.mark.skipif(BUILD.resolve() != ROOT / "build", reason="scripts/run has its own build folder")
def test_the_set_up_script_passes_on_only_the_result():
    assert call(ROOT / "scripts" / "run", "pig", "random", "random", "--games", 10) == \
        run("pig random random --games 10").stdout


def test_each_whole_listing_is_an_example_file():
    examples = [path.read_text() for path in (ROOT / "docs" / "examples").rglob("*") if path.is_file()]
    for page in PAGES:
        for listing in re.findall(r"^```lua\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
            assert listing in examples, page.name
