"""Decodes one video stream's packets."""

from collections.abc import Iterator

import av
import av.error
import av.format

from nodes.decode.copying import Copier
from nodes.decode.pictures import picture_of
from pipeline.errors import SourceError
from pipeline.packet import Coded
from pipeline.picture import Picture

LARGEST_SIDE = 16384
MOST_HELD_BACK = 16  # frames that a codec may hold, so the hole that a fault leaves shows this much later


class Decoder:
    """It holds no reference to the container, which another thread may close."""

    def __init__(self, stream: av.VideoStream, threads: int, coded: bool = False) -> None:
        """With `coded` it keeps the compressed video too, if a clip can be cut from that."""
        if max(stream.width, stream.height) > LARGEST_SIDE:
            raise SourceError(f"its pictures are over {LARGEST_SIDE} pixels a side")
        self._codec = stream.codec_context
        self._codec.thread_count = threads
        self._codec.thread_type = "AUTO"
        self._aspect = stream.sample_aspect_ratio
        container_format = stream.container.format
        # Where the format has no time stamps, FFmpeg makes some up at a guessed rate.
        stamped = (
            av.format.Flags.no_timestamps not in av.format.Flags(container_format.flags)
            and container_format.name != "mpjpeg"
        )
        self._time_base = float(stream.time_base) if stamped and stream.time_base else None
        # AVI stores no presentation times, and FFmpeg's guesses are out of order where there are B-frames.
        self._by_dts = container_format.name == "avi"
        self.rate = float(stream.guessed_rate or 0) if self._time_base else 0.0
        copies = coded and not self._by_dts and Copier.suits(stream)
        self._copier = Copier(stream, self._time_base) if copies and self._time_base else None
        self.awaiting_key = True
        self.faults = 0  # packets that failed to decode, and frames that decoded with errors
        self.troubled = 0  # for how many more frames a hole in time is put down to damage
        self._before_latest = 0, 0  # both, as they stood before the latest packet

    def decode(self, packet: av.Packet | None) -> Iterator[tuple[Picture, float | None]]:
        """Pictures with their stamps in seconds. None gives those that the codec still holds."""
        if packet is None:
            # A recorder that stops in the middle of its very last frame has lost nothing worth a failure.
            self.faults, self.troubled = self._before_latest
        else:
            self._before_latest = self.faults, self.troubled
            self.troubled = MOST_HELD_BACK if packet.is_corrupt else self.troubled
            if self._copier:
                self._copier.add(packet)
            self.awaiting_key &= not packet.is_keyframe
            if self.awaiting_key:  # these would decode as grey
                return
        try:
            frames = self._codec.decode(packet)
        except av.error.FFmpegError:
            self.faults, self.troubled = self.faults + 1, MOST_HELD_BACK
            return
        for frame in frames:
            if frame.is_corrupt and packet is not None:
                self.faults, self.troubled = self.faults + 1, MOST_HELD_BACK
            if self._copier and frame.rotation:
                self._copier = None
            ticks = frame.dts if self._by_dts else frame.pts
            stamp = None if ticks is None or self._time_base is None else ticks * self._time_base
            yield picture_of(frame, self._aspect), stamp
            self.troubled = max(0, self.troubled - 1)

    def coded(self, stamp: float | None) -> tuple[Coded, ...]:
        """The pieces that go with the picture that was just given."""
        return self._copier.take(stamp) if self._copier else ()

    def restart(self) -> None:
        self._codec.flush_buffers()
        self.awaiting_key = True
