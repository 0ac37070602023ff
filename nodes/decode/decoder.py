"""Decodes one video stream's packets."""

from collections.abc import Iterator

import av
import av.error
import av.format

from nodes.decode.pictures import picture_of
from pipeline.errors import SourceError
from pipeline.picture import Picture

LARGEST_SIDE = 16384


class Decoder:
    """It holds no reference to the container, which another thread may close."""

    def __init__(self, stream: av.VideoStream, threads: int) -> None:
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
        self.awaiting_key = True
        self.faults = 0  # packets that failed to decode, and frames that decoded with errors

    def decode(self, packet: av.Packet | None) -> Iterator[tuple[Picture, float | None]]:
        """Pictures with their stamps in seconds. None gives those that the codec still holds."""
        if packet is not None:
            self.awaiting_key &= not packet.is_keyframe
            if self.awaiting_key:  # these would decode as grey
                return
        try:
            frames = self._codec.decode(packet)
        except av.error.FFmpegError:
            self.faults += 1
            return
        for frame in frames:
            # A recorder that stops in the middle of its very last frame has lost nothing worth a failure.
            self.faults += frame.is_corrupt and packet is not None
            ticks = frame.dts if self._by_dts else frame.pts
            stamp = None if ticks is None or self._time_base is None else ticks * self._time_base
            yield picture_of(frame, self._aspect), stamp

    def restart(self) -> None:
        self._codec.flush_buffers()
        self.awaiting_key = True
