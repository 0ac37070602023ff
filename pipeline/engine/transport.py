"""ZeroMQ between workers: inproc within a process, ipc between processes.

No queue has a limit, because credits already bound what is in flight; so a send never blocks or drops.
"""

import threading
import time
from collections.abc import Iterable
from pathlib import Path

import zmq

from pipeline.engine import messages
from pipeline.engine.assignment import Address
from pipeline.engine.messages import Message
from pipeline.engine.pool import Pool

POLL_SECONDS = 0.05  # how soon a waiting worker notices that the run was aborted
BATCH_SECONDS = 0.001  # how long a message may wait for others to travel with


class Site:
    """What the workers in one process share."""

    def __init__(self, process: int, slots: int, folder: Path | None) -> None:
        self.process = process
        self.slots = slots
        self.folder = folder
        self.pool = Pool(slots, folder)
        self.aborted = threading.Event()
        self._context = zmq.Context()
        self._context.set(zmq.MAX_SOCKETS, self._context.get(zmq.SOCKET_LIMIT))

    def socket(self, kind: int) -> zmq.Socket:
        socket = self._context.socket(kind)
        socket.linger = socket.sndhwm = socket.rcvhwm = 0
        socket.reconnect_ivl = 10  # milliseconds
        return socket

    def endpoint(self, address: Address, local: bool) -> str:
        return f"inproc://{address.name}" if local else f"ipc://{self.folder}/{address.name}.socket"

    def close(self) -> None:
        """Only once no worker is left, since it closes their sockets."""
        self._context.destroy()
        self.pool.clear()


class Inbox:
    def __init__(self, site: Site, address: Address) -> None:
        self._socket = site.socket(zmq.PULL)
        self._socket.rcvtimeo = round(POLL_SECONDS * 1000)
        self._socket.bind(site.endpoint(address, local=True))
        if site.folder:
            self._socket.bind(site.endpoint(address, local=False))
        self._decode = messages.decoder(site.pool).decode

    def take(self, wait: bool = True) -> list[Message]:
        """The next batch, or nothing after `POLL_SECONDS`."""
        try:
            return self._decode(self._socket.recv(0 if wait else zmq.NOBLOCK))
        except zmq.Again:
            return []


class Outbox:
    """Gathers what a quick stage sends into batches. Any thread may use it."""

    def __init__(self, site: Site, targets: Iterable[Address]) -> None:
        self._sockets = {target: site.socket(zmq.PUSH) for target in set(targets)}
        for target, socket in self._sockets.items():
            socket.connect(site.endpoint(target, local=target.process == site.process))
        self._waiting: dict[Address, list[Message]] = {}
        self._lock = threading.Lock()
        self._due = 0.0

    def put(self, target: Address, message: Message) -> None:
        with self._lock:
            self._waiting.setdefault(target, []).append(message)

    def send(self, target: Address, message: Message) -> None:
        self.put(target, message)
        self.flush()

    def flush(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, {}
            for target, batch in waiting.items():
                self._sockets[target].send(messages.encode(batch))
        self.begin_batch()

    def begin_batch(self) -> None:
        self._due = time.monotonic() + BATCH_SECONDS

    def flush_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.flush()
