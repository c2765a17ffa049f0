"""How fast the Python module asks functions and steps games. Run it with scripts/python."""
import time

import dicelab
import numpy as np


def first_or_second(decision):
    first_or_second.calls += 1
    return decision["seed"] & 1


def by_lead(decision):
    return int(decision["points"] < (10 if decision["scores"][0] >= decision["scores"][1] else 15))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


for game, games in (("run-for-it", 100_000), ("farkle", 30_000), ("gioul", 4000)):
    first_or_second.calls = 0
    took = seconds(lambda: dicelab.run(game, [first_or_second, "random"], games=games))
    print(f"a function in {game}: {first_or_second.calls / took:,.0f} decisions a second")

for name, strategy in (("tabled", dicelab.tabled(by_lead)), ("stop-if", "stop-if:points >= (lead >= 0 ? 10 : 15)")):
    took = seconds(lambda: dicelab.run("run-for-it", [strategy, "threshold:15"], games=3e7, threads=1))
    print(f"{name}: {3e7 / took:,.0f} games a second")

for game, opponent, calls in (("run-for-it", "optimal", 4000), ("farkle", "threshold:300", 500),
                              ("gioul", "spread", 500)):
    env = dicelab.VectorEnv(game, opponent)
    env.reset(seed=1)
    actions = np.random.default_rng(1).integers(2, size=(calls, env.num_envs))
    took = seconds(lambda: [None for each in actions if not env.step(each)])
    print(f"VectorEnv of {game}: {actions.size / took:,.0f} steps a second")
