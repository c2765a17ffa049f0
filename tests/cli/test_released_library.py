"""Builds the C++ of tests/released against the installed package."""
import pytest
from program import BUILD, call
from released import RELEASED


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    call("cmake", "--install", BUILD, "--prefix", folder / "prefix")
    for programs in RELEASED.glob("*/programs"):
        call("cmake", "-S", programs, "-B", folder / programs.parent.name, "-G", "Ninja",
             f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}")
    return folder


@pytest.mark.parametrize("source", sorted(RELEASED.glob("*/programs/*.cpp")), ids=lambda path: path.stem)
def test_a_program_prints_what_it_printed(build, source):
    folder = build / source.parts[-3]
    call("cmake", "--build", folder, "--target", source.stem)
    assert call(folder / source.stem) == source.with_suffix(".txt").read_text()
