"""Lets any thread hand a message to the one that owns a socket."""

import contextlib
import threading

import zmq


class Mailbox:
    def __init__(self, context: zmq.Context) -> None:
        self.socket, self._slot = context.socket(zmq.PULL), context.socket(zmq.PUSH)
        self.socket.hwm = self._slot.hwm = 0  # those who post have limits of their own
        self.socket.bind("inproc://mailbox")
        self._slot.connect("inproc://mailbox")
        self._lock = threading.Lock()

    def post(self, *parts: bytes) -> None:
        """Does nothing once it is closed."""
        with self._lock:
            if not self._slot.closed:
                self._slot.send_multipart(parts, copy=False)

    def pass_on(self, socket: zmq.Socket) -> None:
        with contextlib.suppress(zmq.Again):
            while True:
                socket.send_multipart(self.socket.recv_multipart(zmq.NOBLOCK, copy=False), zmq.NOBLOCK, False)

    def close(self) -> None:
        with self._lock:
            self._slot.close(0)
        self.socket.close(0)
