"""A real RTSP server on loopback, and a camera that sends it a clip in real time."""

import base64
import contextlib
import hashlib
import json
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import av


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


class Server:
    def __init__(self, folder, password=None, host="127.0.0.1", through=()):
        """`through` is a command that runs another on `host`."""
        self.port, self._through = free_port(), through
        self.url = f"rtsp://{host}:{self.port}/road"
        self._log, self._config = folder / f"mediamtx-{self.port}.log", folder / f"mediamtx-{self.port}.yml"
        viewer = {"user": "any"}
        if password:
            viewer = {
                "user": "viewer",
                "pass": "sha256:" + base64.b64encode(hashlib.sha256(password.encode()).digest()).decode(),
            }
        rtp = free_port() // 2 * 2
        self.ports = [self.port, rtp, rtp + 1]
        settings = dict.fromkeys(["rtmp", "hls", "webrtc", "srt"], False) | {
            "rtspAddress": f"{host}:{self.port}",
            "rtspTransports": ["tcp", "udp"],
            "rtpAddress": f"{host}:{rtp}",
            "rtcpAddress": f"{host}:{rtp + 1}",
            "readTimeout": "300s",
            "authInternalUsers": [
                {"user": "any", "permissions": [{"action": "publish"}]},
                viewer | {"permissions": [{"action": "read"}]},
            ],
            "paths": {"all_others": {}},
        }
        self._config.write_text(json.dumps(settings))
        self._cameras = []
        self.sent = []  # when each frame was, on the monotonic clock

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._through, "mediamtx", self._config], stdout=log, stderr=log
            )
        self._killed = threading.Event()
        wait_for(lambda: "[RTSP]" in self._log.read_text())

    def kill(self):
        self._killed.set()
        self.process.kill()
        self.process.wait()
        for camera in self._cameras:
            camera.join()

    def viewers(self):
        """How many have connected since it started."""
        return self._log.read_text().count("is reading")

    @contextlib.contextmanager
    def looping(self, clip, began=None):
        """A camera's process, which plays the clip over and over and outlives the server's restarts."""
        began = str(began or time.monotonic())
        script = Path(__file__).with_name("camera.py")
        with subprocess.Popen([*self._through, sys.executable, script, clip, self.url, began]) as process:
            try:
                yield process
            finally:
                process.kill()

    def play(self, clip, burst_seconds=0.0):
        """Sends the clip once, from when a viewer has connected. Returns the sending thread."""
        announced = threading.Event()
        camera = threading.Thread(
            target=self._send, args=[clip, burst_seconds, announced, self._killed], daemon=True
        )
        self._cameras.append(camera)
        camera.start()
        assert announced.wait(20)
        return camera

    def _send(self, clip, burst_seconds, announced, killed):
        viewers = self.viewers()
        try:
            with (
                av.open(str(clip)) as file,
                av.open(self.url, "w", "rtsp", options={"rtsp_transport": "tcp"}) as out,
            ):
                stream = out.add_stream_from_template(file.streams.video[0])
                out.start_encoding()
                announced.set()
                wait_for(lambda: self.viewers() > viewers or killed.is_set(), 300)
                began = time.monotonic()
                for packet in file.demux(video=0):
                    if packet.size:
                        due = float(packet.dts * packet.time_base)
                        due += -due % burst_seconds if burst_seconds else 0
                        if killed.wait(max(0, began + due - time.monotonic())):
                            return
                        packet.stream = stream
                        self.sent.append(time.monotonic())
                        out.mux(packet)
                killed.wait(0.3)  # lets the server pass the last frames on
        except av.error.FFmpegError:
            if not killed.is_set():
                raise
