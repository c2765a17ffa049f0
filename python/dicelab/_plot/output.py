"""Writes a picture whole or not at all."""
import errno
import os
import secrets
import shutil
from pathlib import Path

FORMATS = {".png": "png", ".svg": "svg"}
NO_FOLDER_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EBADF, errno.EACCES, errno.EPERM, errno.EROFS)


def would_replace(picture: Path, source: str) -> bool:
    """Whether the picture is the file that is read from `source`, where - is standard input."""
    target = os.path.realpath(picture)
    if source != "-" and os.path.realpath(source) == target:
        return True
    try:
        return os.path.samestat(os.stat(0 if source == "-" else source), os.stat(target))
    except OSError:
        return False


def sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, where the file system and the folder's permissions allow it."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in NO_FOLDER_SYNC:
            raise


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
        sync_folder(target.parent)
    finally:
        draft.unlink(missing_ok=True)
