"""Learns Run For It by tabular Q-learning, and measures the result exactly."""
from typing import Any

import numpy as np

import dicelab

STEPS = 40_000
EXPLORATION = 0.2

env = dicelab.VectorEnv("run-for-it", ["optimal"], num_envs=1024)
random = np.random.default_rng(1)
values = np.zeros((20 * 20 * 6, 2))  # by state, and by stopping or rolling
visits = np.zeros(values.size)


def state_of(score: Any, opponent: Any, points: Any) -> Any:
    return (score // 5 * 20 + opponent // 5) * 6 + points // 5


observations = env.reset(seed=1)[0]
states = state_of(*observations.astype(int).T)
for _ in range(STEPS):
    explores = random.random(env.num_envs) < EXPLORATION
    actions = values[states].argmax(axis=1) ^ explores
    observations, rewards, ended = env.step(actions)[:3]
    next_states = state_of(*observations.astype(int).T)
    targets = np.where(ended, rewards, values[next_states].max(axis=1))

    # Many games share a state, so each entry moves towards the mean of its targets, and less as it is seen more.
    entries = 2 * states + actions
    counts = np.bincount(entries, minlength=values.size)
    errors = np.bincount(entries, targets - values.flat[entries], values.size)
    visits += counts
    values += (errors / np.maximum(counts + visits / 20, 1)).reshape(values.shape)
    states = next_states


def learned(decision: dict[str, Any]) -> int:
    score, opponent = decision["scores"]
    return int(values[state_of(score, opponent, decision["points"])].argmax())


for strategy in (dicelab.tabled(learned), "threshold:15"):
    exact = dicelab.solve("run-for-it", [strategy, "optimal"]).iloc[0]
    print(f"{exact.strategy} wins {exact.win_rate:.2%} against optimal")
