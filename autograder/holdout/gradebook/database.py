"""The one SQLite file of a term, which the server and the commands use at the same time.

Every write is a short transaction. A long piece of work, such as an import, is a *change*: its
facts wait in memory, where its own reads see them, and are written together at its end. So it is
taken whole or not at all, and no receipt waits for it.
"""

import getpass
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from holdout.errors import HoldoutError
from holdout.files import digest
from holdout.formats import require_format
from holdout.gradebook.facts import Fact

FILE = "term.sqlite"
FORMAT = 2
BUSY_SECONDS = 60
F = TypeVar("F", bound=Fact)

sqlite3.register_converter("JSON", msgspec.json.decode)


class _ThreadState(threading.local):
    connection: sqlite3.Connection | None = None  # set within a transaction
    waiting: list[Fact] | None = None  # set within a change
    author: str = ""


class Database:
    """Any thread may use it. The file must be absent, or of the current format."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Hold this lock to read facts and then add others. Receipts and results do not need it.
        self.lock = lock_of(path)
        self._idle: list[sqlite3.Connection] = []
        self._writing = threading.Lock()
        self._thread = _ThreadState()
        if not format_of(path):
            with self.lock:
                self._create()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def select(self, kind: type[F], /, **equal: object) -> list[F]:
        """Return the facts whose columns have these values, the oldest first."""
        return self._stored(kind, equal, "ORDER BY id") + self._waiting(kind, equal)

    def last(self, kind: type[F], /, **equal: object) -> F | None:
        found = self._waiting(kind, equal) or self._stored(kind, equal, "ORDER BY id DESC LIMIT 1")
        return found[-1] if found else None

    def newest(self, kind: type[F], most: int, /, **equal: object) -> list[F]:
        """Return the last `most` stored facts whose columns have these values, the oldest first."""
        return self._stored(kind, equal, f"ORDER BY id DESC LIMIT {most:d}")[::-1]

    def after(self, kind: type[F], count: int) -> list[F]:
        """Return all but the first `count` facts of a kind. Their ids run from 1 with no gap."""
        return self._stored(kind, {}, f"AND id > {count:d} ORDER BY id")

    def count(self, kind: type[Fact]) -> int:
        return self.query(f"SELECT max(id) FROM {kind.table}")[0][0] or 0

    def version(self, *kinds: type[Fact]) -> object:
        """Return a value that stays equal only while no fact of these kinds is added."""
        newest = ", ".join(f"(SELECT max(id) FROM {kind.table})" for kind in kinds)
        waiting = [fact for fact in self._thread.waiting or () if isinstance(fact, kinds)]
        return self.query(f"SELECT {newest}"), waiting[-1:], len(waiting)

    def add(self, facts: Iterable[Fact]) -> None:
        """Record facts now or, within a change, at its end."""
        facts, author = list(facts), self._thread.author or default_author()
        for fact in facts:
            fact.author = fact.author or author
        if self._thread.waiting is not None:
            self._thread.waiting += facts
        elif facts:
            self._insert(facts)

    @contextmanager
    def change(self, author: str = "") -> Iterator[None]:
        """Record all the facts that are added inside or, after an error, none of them."""
        if self._thread.waiting is not None:
            yield
            return
        with self.lock:
            self._thread.waiting, self._thread.author = [], author
            try:
                yield
                if self._thread.waiting:
                    self._insert(self._thread.waiting)
            finally:
                self._thread.waiting, self._thread.author = None, ""

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Do a dry run: facts added inside the block can be read there, and are then discarded."""
        with self.change():
            waiting = self._thread.waiting
            assert waiting is not None
            before = len(waiting)
            yield
            del waiting[before:]

    def put_content(self, content: bytes, *, compress: bool = True) -> str:
        """Store bytes, unless they are stored already, and return their hash.

        They are written at once, even within a change: without a fact, nothing refers to them.
        """
        name = digest(content)
        if not self.query("SELECT 1 FROM contents WHERE hash = ?", name):
            stored = zlib.compress(content, 1) if compress else content
            with self.transaction(durable=False):
                insert = "INSERT OR IGNORE INTO contents VALUES (?, ?, ?)"
                self.query(insert, name, compress, stored)
        return name

    def content(self, name: str) -> bytes:
        select = "SELECT compressed, content FROM contents WHERE hash = ?"
        ((compressed, content),) = self.query(select, name)
        return zlib.decompress(content) if compressed else content

    def query(self, statement: str, *values: object) -> list[Any]:
        """Run one statement. One that writes belongs in a transaction."""
        with self._connection() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """Hold the database for writing, which must be brief.

        A durable transaction is on the disk when it ends, and so is every one before it. A power
        cut may undo any other, so those are only for what can be made again.
        """
        if self._thread.connection:
            yield self._thread.connection
            return
        with self._writing, self._connection() as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            self._thread.connection = connection
            try:
                with connection:
                    yield connection
            finally:
                self._thread.connection = None

    def _stored(self, kind: type[F], equal: dict[str, object], order: str) -> list[F]:
        where = " AND ".join(f"{column} = ?" for column in equal) or "1"
        columns = ", ".join(kind.__struct_fields__)
        statement = f"SELECT {columns} FROM {kind.table} WHERE {where} {order}"
        rows = self.query(statement, *equal.values())
        return msgspec.convert(rows, list[kind], strict=False)  # type: ignore[valid-type]

    def _waiting(self, kind: type[F], equal: dict[str, object]) -> list[F]:
        return [
            fact
            for fact in self._thread.waiting or ()
            if isinstance(fact, kind)
            and all(getattr(fact, column) == value for column, value in equal.items())
        ]

    def _insert(self, facts: list[Fact]) -> None:
        batches: list[tuple[type[Fact], list[list[object]]]]
        batches = [(kind, list(map(_row, batch))) for kind, batch in groupby(facts, type)]
        with self.transaction() as connection:
            for kind, rows in batches:
                columns = ", ".join(kind.__struct_fields__)
                places = ", ".join("?" * len(kind.__struct_fields__))
                insert = f"INSERT INTO {kind.table} ({columns}) VALUES ({places})"
                connection.executemany(insert, rows)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path):
            if self._thread.connection:
                yield self._thread.connection
                return
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.append(connection)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path,
            BUSY_SECONDS,
            detect_types=sqlite3.PARSE_DECLTYPES,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _create(self) -> None:
        if format_of(self.path):  # another process was first
            return
        if not self.path.exists():
            self.path.touch(mode=0o600)
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        for table in ("contents", *(kind.table for kind in Fact.__subclasses__())):
            for action in ("UPDATE", "DELETE"):
                schema += (
                    f"CREATE TRIGGER no_{action.lower()}_{table} BEFORE {action} ON {table} "
                    "BEGIN SELECT RAISE(ABORT, 'a recorded fact cannot be changed'); END;"
                )
        with self._connection() as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;")


def lock_of(path: Path) -> FileLock:
    return FileLock(path.resolve().with_name(".term.lock"), is_singleton=True)


def format_of(path: Path) -> int:
    """Return the format of a database, or 0 if there is none yet. A newer one is refused."""
    if not path.exists():
        return 0
    with explained(path), closing(sqlite3.connect(path, BUSY_SECONDS)) as connection:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
    require_format(found, FORMAT, path)
    return found


def copy_database(source: Path, target: Path) -> None:
    """Make a copy that is whole, even while another process writes to the source."""
    target.touch(mode=0o600)
    with (
        explained(source),
        closing(sqlite3.connect(source, BUSY_SECONDS)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        old.backup(new)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise HoldoutError(
            f"{path} cannot be used: {error}. If it is damaged, restore it from a backup."
        ) from error


def default_author() -> str:
    try:
        return os.environ.get("HOLDOUT_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run as a user who has no name
        return "unknown"


def _row(fact: Fact) -> list[object]:
    return [
        msgspec.json.encode(value).decode() if isinstance(value, dict | list) else value
        for value in msgspec.to_builtins(fact)
    ]


@contextmanager
def only_server(state: Path, problem: str) -> Iterator[None]:
    """Hold the lock that a running server holds, or else stop with `problem`."""
    try:
        held = FileLock(state / "server.lock").acquire(timeout=0)
    except Timeout:
        raise HoldoutError(problem) from None
    with held:
        yield
