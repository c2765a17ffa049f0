"""Writes a picture whole or not at all."""
import os
import secrets
import shutil
from pathlib import Path

FORMATS = {".png": "png", ".svg": "svg"}


def write_whole(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        target.write_bytes(content)  # a pipe or a device must not be replaced
        return
    draft = target.with_name(f".dicelab-plot-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
