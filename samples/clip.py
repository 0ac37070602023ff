"""Renders a clip, and writes what truly happened in it."""

import collections
import json
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import Colorspace

from samples import scenery
from samples.junction import EXITS, LEGS, Junction
from samples.shapes import turned
from samples.traffic import CYCLE, MIX, Agent, Traffic, signal
from samples.view import View

FPS = 25
START = CYCLE - 1  # in the walkers' phase, so that whole cycles begin and end with no vehicle on a line


def write_clip(
    path: Path, seed: int, seconds: float = CYCLE, size: tuple[int, int] = (1280, 720), crf: int = 24
) -> dict[str, Any]:
    """Beside `path` go its .truth.json, which is also returned, and its .boxes.csv."""
    random = np.random.default_rng(
        [0, seed]
    )  # training pictures draw from another stream, whatever their seed
    junction = Junction.drawn(random)
    view, traffic = (
        View(junction, scenery.ground(junction, random), random, size),
        Traffic(junction, random, -CYCLE),
    )
    while traffic.seconds < START:
        traffic.advance(0.1)
    witness = Witness(junction)
    rows = ["frame,track,class,left,top,right,bottom,visible,x,y,km_h"]
    with av.open(str(path), "w", options={"movflags": "faststart"}) as file:
        stream = file.add_stream("libx264", FPS, {"crf": str(crf), "preset": "slow", "g": str(10 * FPS)})
        stream.width, stream.height = size
        stream.codec_context.colorspace = 1  # BT.709
        for frame in range(round(seconds * FPS)):
            agents = {agent.number: agent for agent in traffic.agents}
            signals = [signal(leg, traffic.seconds) for leg in range(4)]
            rgb, seen = view.picture({number: agent.solid() for number, agent in agents.items()}, signals)
            picture = av.VideoFrame.from_ndarray(rgb, "rgb24").reformat(
                format="yuv420p", dst_colorspace=Colorspace.ITU709
            )
            file.mux(stream.encode(picture))
            for number, (box, visible) in seen.items():
                agent = agents[number]
                cells = (
                    frame,
                    number,
                    agent.figure.kind,
                    *box,
                    visible,
                    *agent.pose()[0].round(2),
                    round(agent.speed * 3.6, 1),
                )
                rows.append(",".join(map(str, cells)))
            witness.watch(traffic.agents, frame / FPS)
            traffic.advance(1 / FPS)
        file.mux(stream.encode(None))
    corners = np.array([junction.gate(leg)[0] for leg in range(4)])
    truth = {
        "seed": seed,
        "fps": FPS,
        "size": size,
        "ground": {
            "pixels": view.project(corners)[:, :2].round(1).tolist(),
            "metres": corners.round(2).tolist(),
        },
        "lines": {
            name: line | {"points": view.project(line["points"])[:, :2].round().astype(int).tolist()}
            for name, line in witness.lines.items()
        },
    } | witness.account()
    path.with_suffix(".truth.json").write_text(_one_record_a_line(truth))
    path.with_suffix(".boxes.csv").write_text("\n".join(rows) + "\n")
    return truth


class Witness:
    """Notes when the middle of each road user passes over each line on the ground."""

    def __init__(self, junction: Junction) -> None:
        self.lines: dict[str, dict[str, Any]] = {}
        for leg, name in enumerate(LEGS):
            self.lines[name] = {
                "points": junction.gate(leg),
                "forward": "out",
                "backward": "in",
                "classes": list(MIX),
            }
            ways = {"forward": f"{LEGS[leg - 1]}bound", "backward": f"{LEGS[(leg + 1) % 4]}bound"}
            self.lines[f"{name}-crosswalk"] = {
                "points": junction.crosswalk(leg),
                **ways,
                "classes": ["person"],
            }
        self._before: dict[int, np.ndarray] = {}
        self._crossings: list[dict[str, Any]] = []
        self._movements: list[dict[str, Any]] = []

    def watch(self, agents: list[Agent], seconds: float) -> None:
        for agent in agents:
            now = agent.pose()[0]
            before, self._before[agent.number] = self._before.get(agent.number, now), now
            for name, line in self.lines.items():
                start, along = line["points"][0], line["points"][1] - line["points"][0]
                was, is_now = (np.array([before, now]) - start) @ turned(
                    along, -np.pi / 2
                )  # positive on its right
                if (
                    agent.figure.kind in line["classes"]
                    and (was > 0) != (is_now > 0)
                    and 0 < (now - start) @ along < along @ along
                ):
                    direction = line["forward" if is_now > 0 else "backward"]
                    who = {
                        "seconds": round(seconds - is_now / (is_now - was) / FPS, 2),
                        "class": agent.figure.kind,
                        "track": agent.number,
                    }
                    self._crossings.append(
                        who | {"line": name, "direction": direction, "km_h": round(agent.speed * 3.6, 1)}
                    )
                    if direction == "in":
                        self._movements.append(
                            who
                            | {
                                "from": name,
                                "to": LEGS[(agent.leg + EXITS[agent.turn]) % 4],
                                "turn": agent.turn,
                            }
                        )

    def account(self) -> dict[str, Any]:
        keys = "line", "direction", "class"
        totals = collections.Counter(tuple(crossing[key] for key in keys) for crossing in self._crossings)
        counts = [
            dict(zip(keys, values, strict=True)) | {"count": count}
            for values, count in sorted(totals.items())
        ]
        return {"counts": counts, "movements": self._movements, "crossings": self._crossings}


def _one_record_a_line(truth: dict[str, Any]) -> str:
    return json.dumps(truth).replace("}, ", "},\n").replace('], "counts', '],\n"counts') + "\n"
