"""Ways in which a result or a checkpoint could go missing, or a failure pass for success."""
import fcntl
import os
import pty
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest
from program import ROOT, command, parse, refused, run, start, wait_until, wait_until_busy

RACE = "run-for-it threshold:10 threshold:15 --games 1k"
PLUGIN = (ROOT / "docs" / "examples" / "plugin.c").read_text()


def build(source, name, compiler="cc", language="c"):
    subprocess.run([compiler, "-shared", "-fPIC", "-I", ROOT / "strategies" / "outside", "-x", language, "-", "-o",
                    name], input=source, text=True, check=True)


def with_system_calls(source):
    """An environment in which these functions replace the system's."""
    build("#define _GNU_SOURCE\n#include <errno.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>\n"
          "#include <unistd.h>\n" + source, "shim.so")
    return {**os.environ, "LD_PRELOAD": os.path.abspath("shim.so")}


def plugin_that(does, where="const int32_t* points =", **how):
    build("#include <stdio.h>\n#include <unistd.h>\nstatic int deep(int n) { return n + deep(n + 1); }\n"
          + PLUGIN.replace(where, does + ";" + where).replace("= malloc", "= (long*)malloc"), "mine.so", **how)
    return "compare run-for-it mine=plugin:mine.so threshold:5"


@pytest.mark.parametrize("option", ["--distribution x.csv", "--checkpoint x.csv", "-o /dev/stdout --games-out x.csv"])
def test_a_redirected_result_is_not_replaced(option):
    with open("x.csv", "w") as result:
        outcome = subprocess.run(command(f"{RACE} {option}"), stdout=result, stderr=subprocess.PIPE, text=True)
    assert outcome.returncode == 2 and "x.csv" in outcome.stderr


def test_both_standard_streams_may_share_a_log():
    with open("log", "a") as log:
        subprocess.run(command(RACE + " --quiet --distribution /dev/stderr"), stdout=log, stderr=log, check=True)
    assert Path("log").read_text().count("matchup,player") == 2


def test_training_holds_its_checkpoint():
    line = "train gioul --rule checkers=3 --save a.net"
    first = start(line + " --threads 1")
    wait_until_busy(first)
    second = run(line, code=2)
    first.terminate()
    assert first.wait() == 130 and "in use" in second.stderr
    assert os.listdir() == ["a.net.checkpoint"]


def test_only_save_may_replace_the_starting_network():
    line = "train gioul --rule checkers=1 --games 40"
    run(line + " --save a.net")
    refused(line + " --start a.net --save b.net --curve a.net", "its own file")
    refused(line + " --start a.net --save b.net --checkpoint a.net", "its own file")
    run(line + " --start a.net --save a.net")


@pytest.mark.parametrize("line", [RACE + " --checkpoint c.json", "train gioul --rule checkers=1 --games 40 --save a"])
def test_a_file_system_without_locks_is_a_warning(line):
    no_locks = with_system_calls("int flock(int file, int how) { errno = ENOSYS; return -1; }")
    assert "cannot lock" in run(line, env=no_locks).stderr
    assert not list(Path().glob("*.lock"))


def test_an_error_from_close_keeps_the_older_file():
    Path("r.csv").write_text("older")
    quota = with_system_calls("int close(int file) { struct stat s; fstat(file, &s); syscall(SYS_close, file);"
                              "errno = EDQUOT; return s.st_nlink == 0 && s.st_size > 0 ? -1 : 0; }")
    assert "quota" in run(RACE + " -o r.csv", code=1, env=quota).stderr
    assert Path("r.csv").read_text() == "older"


def test_the_folder_is_synced():
    failing = with_system_calls("int fsync(int file) { struct stat s; fstat(file, &s); errno = EIO;"
                                "return S_ISDIR(s.st_mode) ? -1 : 0; }")
    assert "may not have reached the disk" in run(RACE + " -o r.csv", code=1, env=failing).stderr


def test_a_pipe_that_does_not_block_gets_everything():
    line = "run-for-it random random --games 20k -o /dev/null --games-out - --quiet"
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    process = subprocess.Popen(command(line), stdout=writing)
    os.close(writing)
    wait_until(lambda: fcntl.ioctl(reading, termios.FIONREAD, bytes(4)) != bytes(4))
    time.sleep(0.1)
    with open(reading) as pipe:
        assert pipe.read() == run(line).stdout
    assert process.wait() == 0


@pytest.mark.parametrize("does, phrase", [
    ("exit(0)", "ended the program"), ("_exit(0)", "ended the program"), ("_Exit(0)", "ended the program"),
    ("quick_exit(0)", "ended the program"), ("*(volatile int*)0 = 1", "crashed with SIGSEGV"),
    ("abort()", "crashed with SIGABRT"), ("deep(0)", "crashed with SIGSEGV")])
@pytest.mark.parametrize("where", ["const int32_t* points =", "char* end ="])
def test_a_plugin_that_ends_the_process_is_named(does, phrase, where):
    outcome = run(plugin_that(does, where), code=1)
    assert f"the plugin 'mine' {phrase}" in outcome.stderr and outcome.stdout == ""


def test_a_plugin_that_throws_is_named():
    assert "'mine' threw" in run(plugin_that("throw 1", compiler="c++", language="c++"), code=1).stderr


def test_what_a_plugin_prints_stays_out_of_the_result():
    outcome = run(plugin_that('puts("thinking")', "char* end ="))
    assert "thinking" in outcome.stderr and "thinking" not in outcome.stdout and len(parse(outcome.stdout)) == 2


def test_a_bot_that_reads_the_terminal_is_told_so():
    terminal, device = pty.openpty()
    outcome = run("pig --threads 1", f"bot:{sys.executable} -c 'open(\"/dev/tty\").read()'", "random", code=1,
                  start_new_session=True, preexec_fn=lambda: fcntl.ioctl(device, termios.TIOCSCTTY, 0))
    os.close(terminal)
    assert "tried to use the terminal" in outcome.stderr and "flush" not in outcome.stderr
