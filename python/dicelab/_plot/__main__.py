"""Run by its path, this starts dicelab-plot without the rest of the package."""
import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    sys.exit(importlib.import_module("_plot.cli").main())
