"""A bar on one line of standard error, which a terminal and a notebook both rewrite in place."""
import shutil
import sys
import time

BAR_WIDTH = 24


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressBar:
    def __init__(self) -> None:
        self._first_seen: dict[str, tuple[float, float]] = {}
        self._phase = ""
        self._width = 0

    def show(self, phase: str, done: float, note: str) -> None:
        """An empty phase ends the one that is shown."""
        if not phase:
            self._first_seen.pop(self._phase, None)
            return self.wipe()
        self._phase = phase
        since, done_then = self._first_seen.setdefault(phase, (time.monotonic(), done))
        gained = done - done_then
        left = f"{(1 - done) * (time.monotonic() - since) / gained:.0f} s left  " if gained > 0 else ""
        line = f"[{'#' * int(done * BAR_WIDTH):<{BAR_WIDTH}}] {done:4.0%}  {left}{phase}{note and ': '}{note}"
        line = line[:shutil.get_terminal_size().columns - 1]
        print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)
        self._width = max(self._width, len(line))

    def wipe(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
        self._width = 0
