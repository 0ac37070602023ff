"""A camera that shows a clip over and over, in step with the clock, so that every vehicle's time is known.

Its arguments are the clip, the URL to publish to, and when the clip first began on the monotonic clock.
"""

import contextlib
import itertools
import math
import sys
import time

import av


def publish(clip, url, began):
    """Until the server goes. The clip has no B-frames, and a steady rate."""
    with av.open(clip) as file, av.open(url, "w", "rtsp", options={"rtsp_transport": "tcp"}) as out:
        source = file.streams.video[0]
        frames = [(bytes(packet), packet.is_keyframe) for packet in file.demux(source) if packet.size]
        stream, rate = out.add_stream_from_template(source), source.average_rate
        out.start_encoding()
        behind, first = True, max(0, math.ceil((time.monotonic() - began) * rate))
        for number in itertools.count(first):
            data, key = frames[number % len(frames)]
            late = time.monotonic() - began - number / rate
            time.sleep(max(0, -late))
            behind = late > 1 or (behind and not key)  # what passed while it was frozen is lost
            if not behind:
                packet = av.Packet(data)
                packet.stream, packet.time_base, packet.is_keyframe = stream, 1 / rate, key
                packet.pts = packet.dts = number - first
                out.mux(packet)


if __name__ == "__main__":
    while True:
        with contextlib.suppress(av.error.FFmpegError):
            publish(*sys.argv[1:3], float(sys.argv[3]))
        time.sleep(0.1)
