"""Puts a camera's files in order, and joins those that follow on from each other."""

import math
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pipeline import clock
from pipeline.batches.files import File
from pipeline.clock import Start
from pipeline.context import Context

# Seconds by which a file may seem to start off the last one's end, as names hold whole seconds; or whole minutes.
TOLERANCE, TOLERANCE_OF_MINUTES = 1.5, 59.0


@dataclass
class Recording:
    start: Start
    files: list[tuple[File, float]] = field(default_factory=list)  # each with the second at which it begins
    end: float = 0.0

    def add(self, file: File, offset: float) -> None:
        self.files.append((file, offset))
        self.end = offset + (file.seconds or 0)
        file.start = None if self.start.utc is None else self.start.utc + offset


def join_up(files: list[File], context: Context) -> list[Recording]:
    """`files` are all of the camera's, in the order of their names."""
    recordings: list[Recording] = []
    starts, pattern = starts_of(files, context), context.camera.start or ""
    tolerance = TOLERANCE_OF_MINUTES if "%M" in pattern and "%S" not in pattern else TOLERANCE
    for file in sorted(starts, key=lambda f: (starts[f].utc is None, starts[f].utc or 0, -(f.seconds or 0))):
        start, last = starts[file], recordings[-1] if recordings else None
        if last is None or start.utc is None or last.start.utc is None:
            recordings.append(Recording(start))
            recordings[-1].add(file, 0)
            continue
        before, offset = last.files[-1][0], start.utc - last.start.utc
        late, cut_short = offset - last.end, before.status == "damaged"
        if late < -tolerance and late + (file.seconds or math.inf) < TOLERANCE:
            advice = "is it another camera's, or misdated?"
            if start.basis == clock.FROM_METADATA:
                advice = "its metadata may be wrong, so give the camera's 'start'"
            file.settle("failed", f"its time lies within that of {before.name}: {advice}")
        elif late > tolerance or file.feed.size != before.feed.size or (cut_short and late > 0):
            if late > tolerance and before.seconds:
                file.joint = f"{_duration(late)} are missing between {before.name} and {file.name}"
            recordings.append(Recording(start))
            recordings[-1].add(file, 0)
        elif late < -tolerance:
            file.joint = (
                f"the first {_duration(-late)} of {file.name} are left out, as they overlap {before.name}"
            )
            last.add(file, offset)
        else:
            last.add(file, last.end)
    return recordings


def starts_of(files: list[File], context: Context) -> dict[File, Start]:
    """A camera's `start` is that of its first video, even if that cannot be read. The rest keep the distances
    that their names give; or else they follow on, as far as the first that is not whole."""
    videos = [file for file in files if file.status not in ("skipped", "duplicate")]
    starts = {file: file.feed.start for file in videos if file.status in ("analysed", "damaged")}
    if not starts or not clock.is_moment(context.camera.start):
        return starts
    first = context.start_of("", {})
    assert first.utc is not None
    if len(videos) > 1 and all(start.basis == clock.FROM_NAME for start in starts.values()):
        zone = clock.zone(context.timezone)
        named = (clock.find_start(None, PurePosixPath(file.name).name, {}, zone, False) for file in videos)
        earliest = min(start.utc for start in (*named, *starts.values()) if start.utc is not None)
        return {f: Start(first.utc + (start.utc or 0) - earliest, first.basis) for f, start in starts.items()}
    for file in videos:
        if file in starts:
            starts[file] = first
        if first.utc is not None and file.status == "analysed":
            first = Start(first.utc + (file.seconds or 0), first.basis)
        else:
            first = Start(None, "a file before it is not whole")
    return starts


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:,.0f} min"
