#!/usr/bin/env python3
"""A bot that plays as threshold:15 in a race and as rear in Gioul."""
import json
import sys

for line in sys.stdin:
    decision = json.loads(line)
    choices = decision["choices"]
    if "scores" in decision:
        choice = "stop" if decision["points"] >= 15 else "roll"
    else:
        choice = max(choices, key=lambda step: (step["from"], step["number"]))
    sys.stdout.write(f"{choices.index(choice)}\n")
    sys.stdout.flush()
