"""What the command line shows. Progress and messages go to standard error, and results to standard output."""

import logging
import time
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from pipeline.secrets import redact

if TYPE_CHECKING:
    from pipeline.checking import Checked
    from pipeline.runs import Run

# Without markup or emoji codes, users' names print as they were typed.
messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
results = Console(markup=False, emoji=False, highlight=False)

REDRAW_SECONDS = 0.5
LOG_SECONDS = 30  # between progress lines, where there is no terminal


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        messages.print(redact(record.getMessage()), style="yellow" if record.levelno > logging.INFO else None)


def show_log() -> None:
    log = logging.getLogger("pipeline")
    log.handlers, log.propagate = [_Handler()], False
    log.setLevel(logging.INFO)


def show_progress(run: "Run") -> None:
    """Returns when the run has ended."""
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=24),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[status]}"),
    )
    bars = Progress(
        *columns, console=messages, auto_refresh=False, transient=True, disable=not messages.is_terminal
    )
    tasks = {}
    for name, feed in run.feeds.items():
        length = feed.seconds and min(feed.seconds, run.duration or feed.seconds)
        tasks[name] = bars.add_task(name, total=length, status="starting")
    period = REDRAW_SECONDS if messages.is_terminal else LOG_SECONDS
    before, then = dict.fromkeys(tasks, 0), time.monotonic()
    rates: dict[str, float] = {}
    with bars:
        while not run.ended(within=period):
            elapsed, then = time.monotonic() - then, time.monotonic()
            for name, camera in run.summary.cameras.items():
                rate, before[name] = (camera.frames - before[name]) / elapsed, camera.frames
                if messages.is_terminal:  # half a second holds too few frames for a steady figure
                    rates[name] = rate = 0.4 * rate + 0.6 * (rates.get(name) or rate)
                status = f"{rate:.1f} frames/s, {sum(count.count for count in camera.counts)} counted"
                if run.feeds[name].live:
                    status += f", delay {run.ledger.delay[name]:.2f} s, {camera.dropped} dropped"
                if not camera.frames:
                    status = (
                        "waiting for the camera" if run.feeds[name].live else "starting; a first run compiles"
                    )
                bars.update(tasks[name], completed=run.ledger.position[name], status=status)
                if bars.disable:
                    messages.print(f"{name}: at {run.ledger.position[name]:.0f} s, {status}")
            bars.refresh()


def show_results(run: "Run") -> None:
    summary = run.summary
    if not any(camera.frames for camera in summary.cameras.values()):
        return
    for name, camera in summary.cameras.items():
        length = "" if camera.seconds is None else f", {camera.seconds:.1f} s"
        gaps = f", {len(camera.gaps)} gap(s) not observed" if camera.gaps else ""
        results.print(f"{name}: {camera.frames} frames{length}{gaps}", style="bold", soft_wrap=True)
        if lines := run.graph.config.cameras[name].lines:
            classes = sorted({count.class_name for count in camera.counts})
            table = Table("line", "direction", box=None)
            for heading in (*classes, "total"):
                table.add_column(heading, justify="right")
            counted = {
                (count.line, count.direction, count.class_name): count.count for count in camera.counts
            }
            for line_name, line in lines.items():
                for direction in (line.forward, line.backward):
                    row = [counted.get((line_name, direction, label), 0) for label in classes]
                    table.add_row(line_name, direction, *map(str, [*row, sum(row)]))
            results.print(table)
    for note in summary.notes:
        results.print(f"note: {note}", soft_wrap=True)
    engine = f" on {summary.engine} in {summary.precision}" if summary.engine else ""
    results.print(f"{summary.fps} frames/s{engine}. Results are in {run.out}", soft_wrap=True)


def show_check(checked: "Checked") -> None:
    table = Table("stage", "from", "cameras", "place", "", box=None)
    for node in checked.graph.nodes:
        parents = dict.fromkeys(parent.name for per_camera in node.parents.values() for parent in per_camera)
        cameras = ", ".join(node.entry.wiring.cameras or ["all"])
        report = checked.engines.get(node.name, {})
        engine = " ".join(report[key] for key in ("engine", "precision") if key in report)
        table.add_row(node.name, ", ".join(parents), cameras, node.entry.wiring.place, engine)
    results.print(table)
    for name, feed in checked.feeds.items():
        kind = "live" if feed.live else f"{feed.seconds:.1f} s" if feed.seconds else "a recording"
        size = f", {feed.size[0]}x{feed.size[1]}" if feed.size else ""
        picture = f"; see {checked.pictures[name]}" if name in checked.pictures else ""
        results.print(f"{name}: {kind}{size}{picture}", soft_wrap=True)
