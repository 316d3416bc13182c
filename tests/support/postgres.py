"""A throwaway PostgreSQL on loopback, for tests and benchmarks. It imports nothing of either."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg

PATIENCE = 60


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = Path(on_path).resolve() if on_path else next(reversed(debian), None)
    return found.parent if found and os.name == "posix" else None


class Postgres:
    """Running inside its `with` block. Unless `durable`, it does not wait for the disk."""

    def __init__(self, durable=False, folder=None):
        self.password = secrets.token_hex(12)
        self._durable, self._parent = durable, folder
        self._numbers = count(1)
        self._server = None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="asalto-postgres-", dir=self._parent))
        try:
            self._initialise()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return self._server.pid

    def url(self, database="postgres"):
        return f"postgresql://asalto:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The address of an empty one."""
        name = f"fights{next(self._numbers)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        """Also after `stop`, on the same port and with the same data."""
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        settings += [] if self._durable else ["fsync=off"]
        with (self._folder / "log").open("ab") as log:
            self._server = self._spawn("postgres", "-D", "data", *(f"--{each}" for each in settings), log=log)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                psycopg.connect(self.url()).close()
                return
            except psycopg.OperationalError:
                if self._server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((self._folder / "log").read_text(errors="replace")) from None
                time.sleep(0.02)

    def stop(self):
        """As in a crash: connections are cut, and the next start recovers from the write-ahead log."""
        if self._server:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait()
            self._server = None

    def restart(self):
        self.stop()
        self.start()

    def _initialise(self):
        (self._folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        options = ["--username=asalto", "--pwfile=password", "--auth=scram-sha-256", "--no-sync"]
        initdb = self._spawn("initdb", *options, "--encoding=UTF8", "--locale=C", "data", log=subprocess.PIPE)
        said, _ = initdb.communicate()
        if initdb.returncode:
            raise RuntimeError(said.decode(errors="replace"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def _spawn(self, program, *arguments, log):
        command = [programs() / program, *arguments]
        if shutil.which("setpriv"):  # so that not even a killed test run leaves a server behind
            command = ["setpriv", "--pdeathsig=QUIT", *command]
        user = "nobody" if os.geteuid() == 0 else None  # the server will not run as root
        return subprocess.Popen(command, cwd=self._folder, user=user, stdout=log, stderr=subprocess.STDOUT)


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
