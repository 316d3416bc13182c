"""Writing the files that are not fights."""

import os
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path

from ..events.store.files import FIGHT_START
from .texts import TEXT, CallError

_FIGHT_SUFFIXES = (".asalto", ".asalto-wal", ".asalto-shm")  # an open fight's newest lines are beside it


def require_no_fight_at(path: Path, source: Path | None) -> None:
    """Before `path` is written with what is read from `source`. A damaged fight counts too."""
    if path.suffix.lower() in _FIGHT_SUFFIXES or (
        path.is_file() and (_is_database(path) or (source and path.samefile(source)))
    ):
        raise CallError(TEXT("cli.not-over-fight", path=path))


def require_no_other_work_at(page: Path) -> None:
    """A page replaces only another page, or an empty file."""
    if page.is_file():
        with page.open("rb") as file:
            start = file.read(200).removeprefix(BOM_UTF8).lstrip().lower()
        if start and not start.startswith((b"<!doctype html", b"<html")):
            raise CallError(TEXT("cli.not-a-page", path=page))


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(FIGHT_START)) == FIGHT_START


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """A failure or a crash leaves what was there before."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as device:
                device.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks)
    except OSError as error:
        error.filename = path  # and not the draft's
        raise


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
