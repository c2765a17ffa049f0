"""Runs every `sh` block of the README and the manual, with the counts scaled down."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from program import BUILD, DICELAB, ROOT, call, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Stands in for dicelab. It drops the sizes that a page gives, and adds small ones.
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


@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)], ids=lambda page: page.name)
def test_every_command_runs(page):
    shutil.copytree(ROOT / "docs" / "examples", "examples")
    Path("images").mkdir()
    os.chdir("examples")
    for study in Path().glob("*.toml"):
        study.write_text(re.sub(r"^games = .*", "games = 8", study.read_text(), flags=re.MULTILINE))
    scripts = Path("scripts").resolve()
    scripts.mkdir()
    for name in ("run", "dicelab"):
        (scripts / name).write_text(SMALL)
        (scripts / name).chmod(0o755)
    for name in ("plot", "dicelab-plot"):
        (scripts / name).symlink_to(ROOT / "scripts" / "plot")
    environment = {**os.environ, "REAL": DICELAB, "PATH": f"{scripts}:{os.environ['PATH']}",
                   "CPATH": str(ROOT / "strategies" / "outside")}
    result = subprocess.run(["bash", "-ex", "-c", commands_of(page)], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]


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
