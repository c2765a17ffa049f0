"""Builds the C++ of tests/released against the installed package."""
import os

import pytest
from program import BUILD, call
from released import RELEASED

PROGRAMS = RELEASED / "programs"


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    call("cmake", "--install", BUILD, "--prefix", folder / "prefix")
    call("cmake", "-S", PROGRAMS, "-B", folder / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}")
    return folder / "build"


@pytest.mark.parametrize("name", sorted(path.stem for path in PROGRAMS.glob("*.cpp")))
def test_a_program_prints_what_it_printed(build, name):
    call("cmake", "--build", build, "--target", name)
    assert call(build / name) == (PROGRAMS / f"{name}.txt").read_text()


@pytest.mark.parametrize("layer", ["sim", "strategies", "analysis"])
def test_each_header_compiles_alone(build, layer):
    call("cmake", "--build", build, "--target", f"alone_{layer}", "--parallel", len(os.sched_getaffinity(0)))
