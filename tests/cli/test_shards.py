import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from program import refused, run

RACE = "run-for-it threshold:10 threshold:15"


def play_parts(line, count):
    def play(index):
        run(f"{line} --threads 1 --quiet --shard {index}/{count} -o part{index}.json")
        return f"part{index}.json"
    with ThreadPoolExecutor(2) as pool:
        parts = list(pool.map(play, range(1, count + 1)))
    random.Random(1).shuffle(parts)
    return " ".join(parts)


@pytest.mark.parametrize("line, count", [
    ("sweep run-for-it threshold:{t} random --vary t=10,20 --players {n} --vary n=2,3 --games 5k", 7),
    ("run gul-bara spread random --match-to 3 --matches 500", 3),
    ("tournament gioul rear spread random --games 4", 5)])
def test_parts_merge_to_the_same_bytes(line, count):
    files = ["output", "distribution", "convergence", "manifest"] + ["ratings"] * line.startswith("tournament")
    parts = play_parts(line + " --distribution d --convergence c", count)
    for command, tag in ((line, "whole"), ("merge " + parts, "merged")):
        run(command, *(f"--{name}={tag}-{name}" for name in files))
    for name in files:
        assert Path("merged-" + name).read_bytes() == Path("whole-" + name).read_bytes(), name


def test_a_thousand_parts_merge():
    assert run("merge " + play_parts(RACE + " --games 1M", 1000)).stdout == run(RACE + " --games 1M").stdout


def test_faulty_parts_are_named():
    play_parts(RACE + " --games 1k", 4)
    refused("merge part1.json part4.json", "missing: 2/4 to 3/4")
    refused("merge part1.json part2.json part1.json", "part 1/4 is repeated")
    for change, phrase in (("--games 1k --shard 2/4 --seed 2", "seed"), ("--games 2k --shard 2/4", "2000 games"),
                           ("--games 1k --shard 2/5", "5 shards")):
        run(f"{RACE} {change} -o other.json")
        refused("merge part1.json other.json", "'other.json' is from another plan", phrase)
    refused("merge part1.json part2.json part3.json part4.json --distribution d.csv", "--distribution")
    refused("merge part1.json part2.json part3.json part4.json -o part1.json", "its own file")
    Path("part3.json").write_text(Path("part3.json").read_text().replace("125", "126"))
    refused("merge part1.json part2.json part3.json part4.json", "'part3.json' is damaged")


@pytest.mark.parametrize("line, phrase", [
    (RACE + " --shard 1/2 --precision 0.01", "--precision"), (f"compare {RACE} --shard 1/2", "compare"),
    (RACE + " --shard 0/2", "'0'"), (RACE + " --shard 3/2", "'3'"), (RACE + " --shard 3", "3/16"),
    (RACE + " --shard 1/2 --seed random", "one seed")])
def test_bad_shards_are_refused(line, phrase):
    refused(line, phrase)


def test_a_manifest_holds_the_plan_and_survives_reformatting():
    Path("w.csv").write_text("123456789")
    Path("bot.sh").write_text("while read -r line; do echo 0; done")
    output = run("run-for-it 'bot:sh bot.sh w.csv' random --games 10 --seed 18446744073709551615 --manifest m.json")
    record = json.loads(Path("m.json").read_text())
    [study] = record["studies"]
    assert (record["format_version"], record["dice_version"]) == (1, 1)
    assert record["dicelab_version"] in run("--version").stdout
    assert study["plan"]["seed"] == "18446744073709551615"
    assert study["digests"]["w.csv"] == "995dc9bbdf1939fa"  # the check value of CRC-64/XZ
    Path("m.json").write_text(json.dumps(record, indent=2), newline="\r\n")
    assert run("merge m.json").stdout == output.stdout
