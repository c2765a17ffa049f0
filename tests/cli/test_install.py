import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from program import BUILD, ROOT, call, rows, run


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and moved to another, so that no path of the build can be relied on."""
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_nothing_installed_refers_to_the_checkout(prefix):
    for path in prefix.rglob("*"):
        if path.is_file() and path.suffix != ".a":
            assert f"{ROOT}/".encode() not in path.read_bytes(), path


def test_the_main_job_runs_with_the_checkout_out_of_reach(prefix):
    job = f"{prefix}/bin/dicelab gioul tuned spread --games 1k -o out.csv && {prefix}/bin/dicelab-plot out.csv"
    hidden = ["unshare", "--map-root-user", "--mount", "sh", "-c", f"mount -t tmpfs none '{ROOT}' && eval \"$0\""]
    # Some containers forbid mounting. There the test above is what shows that the checkout is not needed.
    can_hide = subprocess.run([*hidden, "true"], capture_output=True).returncode == 0
    call(*(hidden if can_hide else ["sh", "-c"]), job)
    assert Path("out.csv").read_text() == run("gioul tuned spread --games 1k").stdout
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(not (BUILD / "python").is_dir(), reason="the module is not built")
def test_the_installed_module_runs_the_main_job(prefix):
    job = ("import dicelab; frame = dicelab.run('gioul', ['tuned', 'spread'], games=1000); dicelab.plot(frame);"
           "print(dicelab.__file__.startswith(r'%s'), frame.wins[0])" % prefix)
    wins = rows("gioul tuned spread --games 1k")[0]["wins"]
    assert call("env", f"PYTHONPATH={prefix}/lib/python3/dist-packages", sys.executable, "-B", "-c", job) == \
        f"True {wins}\n"


def test_a_plugin_builds_against_the_installed_header(prefix):
    call("cc", "-shared", "-fPIC", "-I", prefix / "include", prefix / "share/doc/dicelab/docs/examples/plugin.c",
         "-o", "mine.so")
    assert "plugin:mine.so" in call(prefix / "bin/dicelab", "run-for-it", "plugin:mine.so", "random", "--games", "10")


@pytest.mark.parametrize("typed, offered", [
    ("tou", "tournament"), ("run gu", "gul-bara"), ("gioul spr", "spread"), ("sweep gioul lin", "linear:"),
    ("compare --mar", "--margin"), ("run gioul --rule rec", "receiver=")])
def test_the_shell_completes(prefix, typed, offered):
    script = (f"source {prefix}/share/bash-completion/completions/dicelab; COMP_WORDS=(dicelab {typed}); "
              f"COMP_CWORD={len(typed.split())}; _dicelab {prefix}/bin/dicelab; echo ${{COMPREPLY[*]}}")
    assert call("bash", "-c", script).strip() == offered


def build_example(*options, targets):
    call("cmake", "-S", ROOT / "docs/examples/library", "-B", "build", "-G", "Ninja", *options)
    call("cmake", "--build", "build", "--parallel", "2", "--target", *targets)
    wins = rows("run-for-it threshold:10 threshold:15 --games 10k")[0]["wins"]
    assert call("build/careful") == f"careful won {wins} of 10000 games\n"


def test_a_program_builds_through_find_package(prefix):
    build_example(f"-DCMAKE_PREFIX_PATH={prefix}", targets=["careful", "numbers"])
    assert [float(word) for word in call("build/numbers").split()] == pytest.approx([
        float(rows("run-for-it threshold:10 optimal")[0]["win_rate"]),
        float(rows("solve run-for-it threshold:10 optimal")[0]["win_rate"]),
        float(rows("advise run-for-it --from 35,60 --run 3")[0]["win_chance"])], abs=1e-6)


def test_the_libraries_link_into_a_shared_object(prefix):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(shared CXX)\nfind_package(dicelab 1 REQUIRED)\n"
        f"add_library(whole SHARED {ROOT}/docs/examples/library/main.cpp)\n"
        "target_link_libraries(whole PRIVATE dicelab::api -Wl,--no-undefined)\n")
    call("cmake", "-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", "build")
    assert len(call(sys.executable, "-c", "import ctypes; ctypes.CDLL('build/libwhole.so').main()").split()) == 3


def test_only_the_two_public_headers_are_installed(prefix):
    folder = prefix / "include"
    assert {str(path.relative_to(folder)) for path in folder.rglob("*.h")} == {"dicelab/dicelab.h", "dicelab_plugin.h"}


def test_a_program_builds_through_fetch_content():
    for folder in ("base", "sim", "strategies", "analysis", "api", "games", "cmake"):
        shutil.copytree(ROOT / folder, Path("source") / folder)
    shutil.copy(ROOT / "CMakeLists.txt", "source")
    git = ["git", "-C", "source", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        call(*git, *step)
    build_example(f"-DDICELAB_GIT={Path('source').resolve().as_uri()}", targets=["careful"])


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's packaging tools")
def test_the_debian_package_has_its_files_and_dependencies():
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", Path.cwd())
    [package] = Path().glob("dicelab_*.deb")
    depends = call("dpkg-deb", "--field", package, "Depends")
    for needed in ("libtbb12", "libhwy1", "libedit2", "libicu", "python3-charset-normalizer", "python3-pandas"):
        assert needed in depends
    assert "mpi" not in depends and "-dev" not in depends
    contents = call("dpkg-deb", "--contents", package)
    for path in ("usr/bin/dicelab\n", "usr/bin/dicelab-plot", "usr/include/dicelab_plugin.h"):
        assert path in contents
    [development] = Path().glob("dicelab-dev_*.deb")
    assert "libfmt-dev" in call("dpkg-deb", "--field", development, "Depends")
    assert "dicelab-config.cmake" in call("dpkg-deb", "--contents", development)
    assert ("usr/lib/python3/dist-packages/dicelab/_core.cpython" in contents) == (BUILD / "python").is_dir()


@pytest.mark.skipif(not shutil.which("apt-get"), reason="only Debian's family has its packages installed")
@pytest.mark.parametrize("release", ["VERSION_CODENAME=bullseye", "VERSION_CODENAME=vera\nUBUNTU_CODENAME=jammy"])
def test_an_old_system_is_told_so_at_once(release):
    Path("os-release").write_text(release + "\n")
    result = subprocess.run([ROOT / "scripts" / "run", "--version"], capture_output=True, text=True,
                            env={**os.environ, "DICELAB_OS_RELEASE": "os-release"})
    assert (result.returncode, result.stdout) == (1, "")
    assert "Debian 12 and Ubuntu 24.04" in result.stderr


def test_cmake_refuses_another_lua():
    Path("lua.h").write_text('#define LUA_VERSION_MAJOR_N 5\n#define LUA_VERSION_MINOR_N 5\n'
                             '#define LUA_VERSION_RELEASE_N 0\n')
    Path("other.c").write_text("void* luaL_newstate(void) { return 0; }\n")
    call("cc", "-shared", "-fPIC", "other.c", "-o", "liblua.so")
    Path("CMakeLists.txt").write_text(f'cmake_minimum_required(VERSION 3.22)\nproject(lua CXX)\n'
                                      f'include("{ROOT}/cmake/lua.cmake")\n')
    only_other_headers = [f"-DCMAKE_FIND_ROOT_PATH={os.getcwd()}", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
                          f"-DLUA_INCLUDE_DIR={os.getcwd()}"]
    for name, options in enumerate([only_other_headers, [f"-DLUA_LIBRARY={os.getcwd()}/liblua.so"]]):
        result = subprocess.run(["cmake", "-S", ".", "-B", str(name), "-G", "Ninja", *options], capture_output=True,
                                text=True)
        assert result.returncode != 0 and "dicelab needs Lua 5.4" in result.stderr
