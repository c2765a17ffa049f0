"""`--html`, as Chromium shows it."""
import html
import json
import os
import re
import resource
import shutil
from pathlib import Path

from program import ROOT, call, read, run

LABEL = "</svg><script>alert(1)</script> $x$ & id=\"y\""
STUDIES = f"""
[defaults]
game = "run-for-it"
games = 2000
[sweep."a <b>sweep"]
strategies = ["threshold:{{t}}", {json.dumps(LABEL + "=threshold:15")}]
vary = {{ t = "10,15" }}
differences = "gaps.csv"
[review.mistakes]
strategies = [{json.dumps(LABEL + "=threshold:15")}, "optimal"]
kinds = "kinds.csv"
[tournament.all]
strategies = ["threshold:10", "threshold:15", "random"]
equilibrium = "mix.csv"
[report.game]
[review.board]
game = "gioul"
games = 4
strategies = ["rear", "spread"]
"""

# The page forbids scripts, so it is measured from outside, in a frame as wide as a phone.
PROBE = """<iframe width="360" height="700" src="page.html" onload="
const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
const ids = all('[id]').map(each => each.id);
document.body.textContent = JSON.stringify({
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  headings: all('h2').map(each => each.textContent), labels: all('svg').map(each => each.getAttribute('aria-label')),
  smallest: Math.min(...all('svg text').map(each => each.getBoundingClientRect())
                                        .map(box => Math.max(box.height, box.width)).filter(size => size > 0)),
  foreign: all('script, img, b, link[rel=stylesheet], iframe').length, repeated: ids.length - new Set(ids).size,
  loaded: this.contentWindow.performance.getEntriesByType('resource').length, text: page.body.textContent});
"></iframe>"""


def chromium(*options):
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    return call(shutil.which("chromium") or "chromium-browser", "--headless", "--disable-gpu", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync", *as_root,
                f"--user-data-dir={Path('profile').resolve()}", *options)


def as_shown():
    Path("probe.html").write_text(PROBE)
    dom = chromium("--allow-file-access-from-files", "--dump-dom", Path("probe.html").resolve().as_uri())
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.DOTALL)[1]))


def assert_sound(shown):
    assert (shown["overflow"], shown["foreign"], shown["repeated"], shown["loaded"]) == (0, 0, 0, 0)
    assert shown["labels"] and all(len(label) > 20 for label in shown["labels"])
    assert shown["smallest"] >= 8
    assert "There is no chart" not in shown["text"]


def test_a_report_shows_its_findings_and_prints():
    line = "report run-for-it --rule 'ending={e}' --vary e=at-once,round --games 20k --seed 1"
    result = run(line + " --html page.html")
    shown = as_shown()
    assert_sound(shown)
    assert re.search("With 2 players, the fairest is ending round.*", result.stderr)[0] in shown["text"]
    assert any(re.search(r"ending round: half are from \d+ to", label) for label in shown["labels"])
    above, method = shown["text"].split("Method")
    assert re.match(r"\s*Run For It\s*Six dice build a run", above) and "the round is played out" in above
    assert "optimal" in method and not re.search("optimal|stop-if|threshold|nan", above)

    chromium("--print-to-pdf=page.pdf", Path("page.html").resolve().as_uri())
    assert 2 <= len(re.findall(rb"/Type /Page\b", Path("page.pdf").read_bytes())) <= 6


def test_a_page_gives_the_command_that_repeats_it_even_after_a_drawn_seed():
    """The seed differs from run to run, so nothing here may rest on what the games show."""
    run("report pig --rule 'target={t}' --vary t=20,30 --games 1k --seed random --html page.html -o first.csv")
    repeated = re.search("dicelab (report .*)", as_shown()["text"])[1]
    assert f"--seed {read('first.csv')[0]['seed']}" in repeated
    run(repeated + " --quiet --threads 3 --html again.html -o again.csv")
    assert read("again.csv") == read("first.csv")
    assert Path("again.html").read_bytes() == Path("page.html").read_bytes()


def test_an_experiment_gathers_its_studies_and_labels_stay_text():
    Path("study.toml").write_text(STUDIES)
    run("experiment study.toml --html page.html")
    shown = as_shown()
    assert_sound(shown)
    assert shown["headings"] == ["a <b>sweep", "mistakes", "all", "game", "board"]
    assert f"Against optimal, {LABEL} wins" in shown["text"] and "X's point" in shown["text"]
    assert "games a second" not in shown["text"]
    for name in ("gaps", "kinds", "mix", "mistakes", "game"):
        call(ROOT / "scripts" / "plot", f"{name}.csv")


def test_a_page_names_files_without_their_folders():
    folder = Path("a secret").resolve()
    folder.mkdir()
    shutil.copy(ROOT / "docs/examples/risk.lua", folder)
    shutil.copy(ROOT / "docs/examples/table.csv", folder)
    (folder / "study.toml").write_text(f'[run.duel]\ngame = "run-for-it"\ngames = 10\n'
                                       f'strategies = ["table:{folder}/table.csv", "random"]\n')
    run(f"report '{folder}/risk.lua' --games 100 --html report.html")
    run(f"experiment '{folder}/study.toml' --html study.html")
    for page, name in (("report.html", "risk.lua"), ("study.html", "table:table.csv")):
        assert name in Path(page).read_text() and "secret" not in Path(page).read_text()


def test_a_page_that_cannot_be_written_gets_a_plain_message():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
    run("report pig threshold:20 --games 100 --html whole.html")
    errors = run("report pig threshold:20 --games 100 --html page.html", code=1, preexec_fn=limit_files).stderr
    assert "cannot write the page: File too large" in errors and "Traceback" not in errors
    assert not Path("page.html").exists()
