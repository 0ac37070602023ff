"""Cameras that loop one clip to an RTSP server, unchanged and out of phase, all from one small process."""

import contextlib
import heapq
import itertools
import multiprocessing
import time
from collections.abc import Iterator

import av


class Loops:
    def __init__(self, clip, urls: list[str]) -> None:
        self.clip, self.urls = str(clip), urls
        with av.open(self.clip) as file:
            stream = file.streams.video[0]
            self.rate = stream.average_rate
            self._frames = [
                (bytes(packet), round(packet.pts * packet.time_base * self.rate), packet.is_keyframe)
                for packet in file.demux(stream)
                if packet.size
            ]
        self.seconds = float(len(self._frames) / self.rate)
        keys = [number for number, (*_, key) in enumerate(self._frames) if key]
        self._firsts = [keys[camera % len(keys)] for camera in range(len(urls))]
        self.offsets = [
            float(first / self.rate) for first in self._firsts
        ]  # into the clip, of each first frame
        self.lags = [
            camera / len(urls) * 0.98 for camera in range(len(urls))
        ]  # so that no key frames coincide

    @contextlib.contextmanager
    def announced(self) -> Iterator[int]:
        """Viewers can connect, and no frame is sent before `play`. Gives the id of the process."""
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=self._send, args=[theirs], daemon=True)
        process.start()
        theirs.close()
        try:
            ours.recv()
            self._pipe = ours
            yield process.pid
        finally:
            self._pipe = None
            process.kill()
            process.join()

    def play(self) -> list[float]:
        """Gives when each camera takes its first frame, on the monotonic clock."""
        self._pipe.send(began := time.monotonic() + 0.1)
        return [began + lag for lag in self.lags]

    def _send(self, pipe) -> None:
        with av.open(self.clip) as file:
            options = {"rtsp_transport": "tcp", "pkt_size": "1400"}  # which the server passes on as they are
            outs = [av.open(url, "w", "rtsp", options=options) for url in self.urls]
            for out in outs:
                out.add_stream_from_template(file.streams.video[0])
                out.start_encoding()
        pipe.send("announced")
        began, tick = pipe.recv(), 1 / self.rate

        def schedule(camera):
            return (
                (began + self.lags[camera] + sent * float(tick), camera, sent) for sent in itertools.count()
            )

        for due, camera, sent in heapq.merge(*map(schedule, range(len(outs)))):
            time.sleep(max(0, due - time.monotonic()))
            number = (self._firsts[camera] + sent) % len(self._frames)
            coded, shown, key = self._frames[number]
            packet = av.Packet(coded)
            packet.stream, packet.time_base, packet.is_keyframe = outs[camera].streams[0], tick, key
            packet.pts, packet.dts = (
                sent + shown - number,
                sent - 2,
            )  # B-frames are sent after what they precede
            outs[camera].mux(packet)
