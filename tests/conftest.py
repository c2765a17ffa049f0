import os

import pytest


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def with_a_cache_of_its_own(tmp_path_factory):
    os.environ["DICELAB_CACHE"] = str(tmp_path_factory.mktemp("cache"))
