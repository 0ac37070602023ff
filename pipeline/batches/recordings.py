"""Puts a camera's files in order, and joins those that follow on from each other."""

from dataclasses import dataclass, field

from pipeline.batches.files import File
from pipeline.clock import Start
from pipeline.context import Context

TOLERANCE = (
    1.5  # seconds by which a file may seem to start off the last one's end, as names hold whole seconds
)


@dataclass
class Recording:
    start: Start
    files: list[tuple[File, float]] = field(default_factory=list)  # each with the second at which it begins
    end: float = 0.0

    def add(self, file: File, offset: float) -> None:
        self.files.append((file, offset))
        self.end = offset + (file.seconds or 0)
        file.start = None if self.start.utc is None else self.start.utc + offset


def join_up(files: list[File], context: Context) -> tuple[list[Recording], list[str]]:
    """`files` are all of the camera's that are videos, in the order of their names. Also returns notes."""
    recordings: list[Recording] = []
    notes, starts = [], starts_of(files, context)
    for file in sorted(
        starts, key=lambda file: (starts[file].utc is None, starts[file].utc or 0, -(file.seconds or 0))
    ):
        start, last = starts[file], recordings[-1] if recordings else None
        if last is None or start.utc is None or last.start.utc is None:
            recordings.append(Recording(start))
            recordings[-1].add(file, 0)
            continue
        before, offset = last.files[-1][0], start.utc - last.start.utc
        late = offset - last.end
        if late < -TOLERANCE and late + (file.seconds or 0) < TOLERANCE:
            file.settle(
                "failed", f"its time lies within that of {before.name}: is it another camera's, or misdated?"
            )
        elif (
            late > TOLERANCE
            or file.feed.size != before.feed.size
            or (before.status == "damaged" and late > 0)
        ):
            notes += [f"{late:.0f} s are missing between {before.name} and {file.name}"] * (late > TOLERANCE)
            recordings.append(Recording(start))
            recordings[-1].add(file, 0)
        elif late < -TOLERANCE:
            notes.append(
                f"the first {-late:.0f} s of {file.name} are left out, as they overlap {before.name}"
            )
            last.add(file, offset)
        else:
            last.add(file, last.end)
    if (alone := sum(start.utc is None for start in starts.values())) > 1:
        notes.append(
            f"{alone} files have no clock time, so each is analysed by itself; see the camera's 'start'"
        )
    return recordings, notes


def starts_of(files: list[File], context: Context) -> dict[File, Start]:
    """A camera's `start` is that of its first file. The rest keep the distances that their names give; or else
    they follow on, as far as the first that is not whole."""
    read = [file for file in files if file.status in ("analysed", "damaged")]
    starts = {file: file.feed.start for file in read}
    if not read or not context.camera.start or "%" in context.camera.start:
        return starts
    first = context.start_of("", {})
    assert first.utc is not None
    if len(read) > 1 and all(start.basis == "its name" for start in starts.values()):
        earliest = min(file.feed.start.utc for file in files if file.feed.start.utc is not None)
        return {
            file: Start(first.utc + (start.utc or 0) - earliest, first.basis)
            for file, start in starts.items()
        }
    for file in files:
        if file in starts:
            starts[file] = first
        whole = first.utc is not None and file.status == "analysed"
        first = (
            Start((first.utc or 0) + (file.seconds or 0), first.basis)
            if whole
            else Start(None, "a file before it is not whole")
        )
    return starts
