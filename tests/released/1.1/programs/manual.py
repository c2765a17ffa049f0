"""Uses each part of the Python module in the way that the manual of release 1.1 shows."""
from typing import Any

import dicelab


def careful(decision: dict[str, Any]) -> int:
    return 0 if decision["points"] >= 10 else 1


frame = dicelab.run("run-for-it", ["threshold:10", "optimal"], games=10_000, rules={"target": 200}, distribution=True)
print(frame["wins"].tolist(), "games won" in frame.attrs["summary"], len(frame.attrs["tables"]["distribution"]))

frame = dicelab.sweep("farkle", ["threshold:{t}", "threshold:300"], vary={"t": range(250, 401, 50)}, games="1k")
print(frame["wins"].tolist(), type(dicelab.plot(frame)).__name__)

print(dicelab.run("run-for-it", [("mine", careful), "threshold:15"], games=1000)[["strategy", "wins"]].values.tolist())
print(round(dicelab.solve("run-for-it", [dicelab.tabled(careful), "optimal"])["win_rate"][0], 9))
print(dicelab.advise("run-for-it", from_="35,60", run=3)["win_chance"].round(9).tolist())

try:
    dicelab.run("pig", ["threshold:20", "random"], games=0)
except dicelab.InputError as error:
    print(error.field)

env = dicelab.Env("gioul", opponents=["spread"])
observation, info = env.reset(seed=1)
observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
print(observation.dtype, len(observation) == len(env.observation_names), reward, terminated, truncated)

envs = dicelab.VectorEnv("run-for-it", ["optimal"], num_envs=8, rules={"target": 50})
print(envs.reset(seed=1)[0].shape)

print(dicelab.expert_play("24:15/24:15", "6-5").steps)
