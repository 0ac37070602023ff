"""Reads a video that has an end: a file, or a URL of one. Nothing is dropped, and damage is reported."""

import contextlib
import hashlib
import itertools
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import av
import av.container
import av.error

from nodes.decode.decoder import Decoder, Frame
from nodes.decode.media import cause_of, open_media, video_of
from nodes.decode.timeline import Timeline
from pipeline.context import Part
from pipeline.errors import SourceError
from pipeline.fingerprint import fingerprint
from pipeline.picture import Picture
from pipeline.secrets import redact
from pipeline.stage import Reading, Tally

SHORTFALL_SECONDS = 0.5  # whole files end this near to what their headers say
SAMPLED_STRETCHES = 12
PROBED_FRAMES = 4
INDEXED = {"mp4", "matroska"}


class Recording:
    def __init__(self, address: str, timeout: float, threads: int, part: Part, decoder: str) -> None:
        self._address, self._timeout, self._threads, self._part = address, timeout, threads, part
        self._decoder = decoder  # for every frame; looks and samples are decoded in software

    def seconds(self) -> float | None:
        with self._opened() as (container, stream):
            return _length(container, stream)

    def name(self) -> str:
        is_url = "://" in self._address
        return Path(unquote(redact(self._address).split("?")[0]) if is_url else self._address).name

    def tags(self) -> dict[str, str]:
        with self._opened() as (container, stream):
            return {key.lower(): value for key, value in (stream.metadata | container.metadata).items()}

    def identity(self) -> str:
        if "://" not in self._address:
            return fingerprint([Path(self._address)])
        with self._opened() as (container, stream):
            first = b"".join(map(bytes, itertools.islice(container.demux(stream), PROBED_FRAMES)))
            return hashlib.sha256(f"{container.size} {container.duration}".encode() + first).hexdigest()[:32]

    def has_stamps(self) -> bool:
        with self._opened() as (container, stream):
            stamps = []
            with contextlib.suppress(av.error.FFmpegError):
                for frame in itertools.islice(self._frames(container, stream), PROBED_FRAMES):
                    stamps.append(frame.stamp)
            return 2 * len(set(stamps) - {None}) >= len(stamps)

    def parts(self, seconds: float) -> list[Part]:
        stamps = list[float]()
        with contextlib.suppress(av.error.FFmpegError):  # the last part finds and reports the fault
            for stamp in self._cuts(seconds):
                stamps += [stamp] * (not stamps or stamp > stamps[-1])
        bounds = itertools.pairwise([None, *stamps[1:], None])
        return [Part(since, until, 0.0 if since is None else since - stamps[0]) for since, until in bounds]

    def _cuts(self, seconds: float) -> Iterator[float]:
        """The stamps of the first frame, and of a key frame after each `seconds`. Only a file with an index is
        divided, as only there is a seek sure to land on the frame that it names."""
        with self._opened() as (container, stream):
            count, tick = round((_length(container, stream) or 0) / seconds), float(stream.time_base or 0)
            if count < 2 or not tick or not INDEXED & set(container.format.name.split(",")):
                return
            if (first := next((frame.stamp for frame in self._frames(container, stream)), None)) is None:
                return
            yield first
            for number in range(1, count):
                container.seek(round((first + number * seconds) / tick), stream=stream)
                key = next(container.demux(stream), None)
                if key is not None and key.is_keyframe and key.pts is not None:
                    yield key.pts * tick

    def _frames(self, container: av.container.InputContainer, stream: av.VideoStream) -> Iterator[Frame]:
        decoder = Decoder(stream, self._threads)
        for packet in container.demux(stream):
            yield from decoder.decode(packet if packet.size else None)

    def read(self, timeline: Timeline, tally: Tally) -> Iterator[Reading]:
        with (
            self._opened() as (container, stream),
            contextlib.closing(Decoder(stream, self._threads, timeline.wants, self._decoder)) as decoder,
        ):
            timeline.step = 1 / decoder.rate if 0 < decoder.rate <= 240 else timeline.step
            reached = 0.0
            failure = ""
            since, until = self._part.since, self._part.until
            if since is not None and stream.time_base:
                timeline.origin = since
                container.seek(round(since / stream.time_base), stream=stream)
            packets = container.demux()
            while True:
                try:
                    packet = next(packets, None)
                except av.error.FFmpegError as error:
                    packet, failure = None, cause_of(error)
                if packet is not None:
                    if not packet.size:
                        continue
                    if packet.pts is not None and packet.time_base:
                        reached = max(
                            reached, float((packet.pts + (packet.duration or 0)) * packet.time_base)
                        )
                    if packet.stream_index != stream.index:
                        continue
                for picture, stamp, spare in decoder.decode(packet):
                    if stamp is not None and since is not None and stamp < since - 1e-6:
                        # These refer to the part before, which has them.
                        decoder.faults = decoder.troubled = 0
                        continue
                    if stamp is not None and until is not None and stamp > until - 1e-6:
                        return
                    yield from timeline.add(
                        picture, stamp, damaged=decoder.troubled > 0, coded=decoder.coded(stamp), spare=spare
                    )
                tally.damage = _damage(decoder.faults, timeline.damaged_seconds)
                if packet is None:
                    break
            # The header's length covers all streams, and audio may outlast video.
            promised = _promised_end(container, stream)
            missing = promised - reached if reached and decoder.rate else 0
            if failure or missing > max(min(SHORTFALL_SECONDS, promised / 4), 2 * timeline.step):
                at = self._part.offset + timeline.end
                rest = f"the last {missing:.1f} s" if missing > 0 else "the rest"
                cut = f"the video is cut short at {at:.1f} s, and {rest} could not be read"
                tally.damage = "; ".join(filter(None, [tally.damage, cut]))

    def sample(self, count: int) -> Iterator[Picture]:
        with self._opened() as (container, stream), contextlib.suppress(av.error.FFmpegError):
            decoder = Decoder(stream, self._threads)
            length = _length(container, stream) or 0

            def pictures(every: float) -> Iterator[Picture]:
                decoded = (
                    frame.picture
                    for packet in container.demux(stream)
                    for frame in decoder.decode(packet if packet.size else None)
                    if frame.picture
                )
                return itertools.islice(decoded, 0, None, max(1, round(every * min(decoder.rate or 25, 60))))

            if length <= 60 or count < SAMPLED_STRETCHES:
                yield from itertools.islice(pictures(every=min(length / count, 1) or 0.1), count)
                return
            for stretch in range(SAMPLED_STRETCHES):
                container.seek(
                    (container.start_time or 0) + int(stretch / SAMPLED_STRETCHES * length * av.time_base)
                )
                decoder.restart()
                yield from itertools.islice(pictures(every=0.5), count // SAMPLED_STRETCHES)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[tuple[av.container.InputContainer, av.VideoStream]]:
        with open_media(self._address, self._timeout) as container:
            if (stream := video_of(container)) is None:
                raise SourceError("it has no video stream")
            yield container, stream


def _length(container: av.container.InputContainer, stream: av.VideoStream) -> float | None:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None


def _promised_end(container: av.container.InputContainer, stream: av.VideoStream) -> float:
    if container.format.name == "avi" and stream.time_base:  # FFmpeg shortens its duration to fit the file
        return float(stream.frames * stream.time_base)
    # Matroska's duration already counts from zero.
    start = 0 if "matroska" in container.format.name else container.start_time or 0
    return (start + (container.duration or 0)) / av.time_base


def _damage(faults: int, lost_seconds: float) -> str:
    harms = [f"{faults} frame(s) had errors"] * bool(faults)
    harms += [f"{lost_seconds:.2f} s of it could not be read"] * bool(lost_seconds)
    return f"the video is damaged: {', and '.join(harms)}" if harms else ""
