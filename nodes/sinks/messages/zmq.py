"""The `zmq` sink."""

import collections
import contextlib
import ipaddress
import os
import re
import socket
from pathlib import Path
from typing import Any

import zmq

from nodes.sinks.messages.messenger import HEARTBEAT, Message, Messenger
from pipeline.context import Facts
from pipeline.errors import ConfigError, PipelineError

MOST_QUEUED = 10_000  # messages for each subscriber; a slower one loses some, and its numbers show it
LINGER_MS = 500
LONGEST_SUBSCRIPTION = 4096  # bytes
_TCP = re.compile(r"tcp://\[?(.+?)\]?:(\d{1,5})")


class Zmq(Messenger):
    """Publishes two frames for each message: CAMERA/TYPE or "heartbeat", and the JSON."""

    bind: str = "tcp://127.0.0.1:5556"

    def tell(self) -> Facts:
        self._endpoint()
        return super().tell()

    def connect(self) -> None:
        endpoint = self._endpoint()
        if endpoint.startswith("ipc://"):
            _check_free(Path(endpoint.removeprefix("ipc://")))
        self._numbers = collections.Counter[str]()
        self._zmq = zmq.Context()
        self._socket = self._zmq.socket(zmq.PUB)
        self._socket.sndhwm, self._socket.linger = MOST_QUEUED, LINGER_MS
        self._socket.maxmsgsize, self._socket.ipv6 = LONGEST_SUBSCRIPTION, endpoint.startswith("tcp://[")
        try:
            self._socket.bind(endpoint)
        except zmq.ZMQError as error:
            self._zmq.destroy(0)
            raise PipelineError(
                f"cannot bind {endpoint}: {os.strerror(error.errno)}; choose another 'bind'"
            ) from None

    def next_number(self, subject: str) -> int:
        """Each topic has its own, so that one who subscribes to some sees no holes."""
        self._numbers[subject] += 1
        return self._numbers[subject]

    def send(self, messages: list[Message]) -> None:
        for message in messages:
            self._socket.send_multipart([message.subject.encode(), message.body], zmq.NOBLOCK)

    def account(self) -> dict[str, Any]:
        return {"numbers": {topic: number for topic, number in self._numbers.items() if topic != HEARTBEAT}}

    def disconnect(self, last_beat: Message) -> None:
        self.send([last_beat])
        self._zmq.destroy(LINGER_MS)

    def _endpoint(self) -> str:
        if self.bind.startswith("ipc://"):
            path = (self.context.folder / Path(self.bind.removeprefix("ipc://")).expanduser()).absolute()
            if len(bytes(path)) > zmq.IPC_PATH_MAX_LEN:
                raise ConfigError(
                    f"an ipc path holds {zmq.IPC_PATH_MAX_LEN} bytes, fewer than {path}", ("bind",)
                )
            return f"ipc://{path}"
        if not (match := _TCP.fullmatch(self.bind)) or not 0 < int(match[2]) < 65536:
            raise ConfigError("'bind' should be like tcp://127.0.0.1:5556 or ipc://events.sock", ("bind",))
        host = "127.0.0.1" if match[1] == "localhost" else match[1]
        with contextlib.suppress(ValueError):
            if ipaddress.ip_address(host).is_loopback:
                return self.bind.replace("localhost", host)
        raise ConfigError(
            "anyone who could reach that address could read the messages: bind 127.0.0.1, or use 'mqtt'",
            ("bind",),
        )


def _check_free(path: Path) -> None:
    """ZeroMQ would take the path from another run, or delete a file that is there."""
    if path.exists():
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            if not path.is_socket() or probe.connect_ex(str(path)) == 0:
                raise PipelineError(f"cannot bind ipc://{path}: it is in use; choose another 'bind'")
