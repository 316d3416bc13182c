"""Fights as files: a folder of `NAME.asalto`, or one file by whatever path."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from ..errors import LogError, log_error
from .file_watch import FILES, Signature, signature
from .files import connect, file_error, new_log, open_log, require_our_format, staged
from .keys import new_key
from .log import Log
from .names import SUFFIX, is_name, valid_name
from .sqlite import SqliteLog
from .store import Summary, game_in
from .watchers import OnChange


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._key_file = folder / ".asalto-host-key"
        self._listed: dict[str, tuple[Signature, Summary]] = {}

    def __str__(self) -> str:
        return str(self._folder)

    def file_of(self, name: str) -> Path:
        file = self._folder / f"{valid_name(name)}{SUFFIX}"
        from_macos = file.with_name(unicodedata.normalize("NFD", file.name))
        is_from_macos = from_macos != file and os.path.lexists(from_macos) and not os.path.lexists(file)
        return from_macos if is_from_macos else file

    def describe(self, name: str) -> str:
        return str(self.file_of(name))

    def create(self, name: str) -> AbstractContextManager[Log]:
        return new_log(self.file_of(name))

    def open(self, name: str, verify: bool = True) -> Log:
        return open_log(self.file_of(name), verify)

    def has(self, name: str) -> bool:
        return os.path.exists(self.file_of(name))  # noqa: PTH110, for pathlib's may raise

    @contextmanager
    def watch(self, name: str, on_change: OnChange) -> Iterator[None]:
        with (
            FILES.watching(str(self.file_of(name).absolute()), on_change),
            FILES.watching(str(self._key_file.absolute()), on_change),
        ):
            yield

    def host_key(self, renew: bool = False) -> str:
        try:
            if renew or not self._key_file.exists():
                self._write_host_key(replacing=renew)
            key = self._key_file.read_text(encoding="latin-1").strip()
        except OSError as error:
            raise file_error(error, self._key_file) from error
        if not re.fullmatch("[0-9a-f]{32}", key):  # least of all may an empty one open every fight
            raise log_error("damaged-host-key", path=self._key_file)
        return key

    def _write_host_key(self, replacing: bool) -> None:
        try:
            with staged(self._key_file, replacing, mode=0o600) as draft, draft.open("w") as file:
                print(new_key(), file=file, flush=True)
                os.fsync(file.fileno())
        except LogError as error:
            if error.code != "exists":  # another host was first, and its key is the key
                raise
        FILES.wake(str(self._key_file.absolute()))

    def _files(self) -> dict[str, str]:
        try:
            with os.scandir(self._folder) as entries:
                files = {each.name: each.path for each in entries if each.name.endswith(SUFFIX)}
        except (FileNotFoundError, NotADirectoryError):
            raise log_error("no-store", path=self._folder) from None
        except OSError as error:
            raise file_error(error, self._folder) from error
        named = {unicodedata.normalize("NFC", name[: -len(SUFFIX)]): file for name, file in files.items()}
        return {name: file for name, file in named.items() if is_name(name)}

    def list(self) -> list[Summary]:
        """Only the files that have changed since the last time are opened."""
        listed = {}
        for name, file in sorted(self._files().items()):
            now, before = signature(file), self._listed.get(name)
            with suppress(OSError):  # it has gone meanwhile
                is_known = before and before[0] == now and before[1].game
                listed[name] = before if before and is_known else (now, _summary(name, Path(file)))
        self._listed = listed
        return [summary for _, summary in listed.values()]


class OneFile(FolderStore):
    """Its path is the user's own choice, so it is no name and need not look like one."""

    def __init__(self, file: Path) -> None:
        super().__init__(file.parent)
        self._file = file

    def file_of(self, name: str) -> Path:
        return self._file

    def _files(self) -> dict[str, str]:
        return {str(self._file): str(self._file)}


def _summary(name: str, file: Path) -> Summary:
    written = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    try:
        with closing(SqliteLog(connect(file), verify=False)) as log, log.connection.reading():
            require_our_format(log.connection)
            return Summary(name, game_in(log.step(1)), log.length(), written)
    except LogError:
        return Summary(name, None, None, written)
