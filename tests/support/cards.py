"""Videos cut up as a recorder would, and what a batch stored."""

import contextlib
import sqlite3
from pathlib import Path

import av


def cut(clip, folder, names, seconds):
    """Copies the packets, beginning a new file at the first key frame after each `seconds`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    with av.open(str(clip)) as given, contextlib.ExitStack() as files:
        video, count = given.streams.video[0], 0
        for packet in filter(lambda packet: packet.size, given.demux(video)):
            if (
                packet.is_keyframe
                and count < len(names)
                and packet.pts * video.time_base >= count * seconds - 1e-6
            ):
                out = files.enter_context(av.open(str(Path(folder, names[count])), "w"))
                stream, first, count = out.add_stream_from_template(video), packet.pts, count + 1
            packet.pts, packet.dts, packet.stream = packet.pts - first, packet.dts - first, stream
            out.mux(packet)
    assert count == len(names)
    return folder


def events(folder):
    with contextlib.closing(sqlite3.connect(Path(folder, "results.db"))) as opened:
        return sorted(
            opened.execute("SELECT camera, type, round(utc, 2), seconds, fields FROM events"), key=str
        )
