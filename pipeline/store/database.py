"""Opens results.db."""

import contextlib
import importlib.resources
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from pipeline.errors import ConfigError, PipelineError

FILE = "results.db"
APPLICATION = 0x50495045  # "PIPE"
FORMAT = 1
PATIENCE = 60.0  # seconds for which a writer waits for another


def connect(folder: Path, create: bool = False) -> sqlite3.Connection:
    path = folder / FILE
    if not create and not path.is_file():
        raise ConfigError(
            f"{folder} holds no {FILE}: first use pipeline batch, or pipeline run with a 'store' stage"
        )
    with explaining(folder):
        database = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)
        try:
            if create and _is_empty(database):
                _create(database)
            _check(database, path)
            if create:  # a backup may have been made in another mode
                _share(database)
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        except BaseException:
            database.close()
            raise
    return database


@contextlib.contextmanager
def opened(folder: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(connect(folder, create)) as database, explaining(folder):
        yield database


@contextlib.contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


@contextlib.contextmanager
def explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise PipelineError(f"cannot use {folder / FILE}: {error}") from None


def _is_empty(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _share(database: sqlite3.Connection) -> None:
    """Let it be read while it is written."""
    deadline = time.monotonic() + PATIENCE
    while True:  # this one pragma does not wait for other connections
        try:
            database.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _create(database: sqlite3.Connection) -> None:
    _share(database)
    schema = (importlib.resources.files(__package__) / "schema.sql").read_text()
    with transaction(database):
        if _is_empty(database):
            for statement in schema.split(";"):
                database.execute(statement)
            database.execute(f"PRAGMA application_id = {APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT}")


def _check(database: sqlite3.Connection, path: Path) -> None:
    if _is_empty(database):
        raise ConfigError(f"{path} holds no results yet")
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise ConfigError(f"{path} is another program's database: choose another folder")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise ConfigError(f"{path} is in format {version}, from a later release: upgrade")
