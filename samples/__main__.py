"""`python -m samples`."""

from pathlib import Path

import typer

from samples.clip import write_clip
from samples.stills import write_stills

app = typer.Typer(help="Render a signalised junction, with the exact truth.", add_completion=False)


@app.command()
def clip(path: Path, seed: int = 0, seconds: float = 60, incidents: bool = False) -> None:
    """A video, with its .truth.json and .boxes.csv. The signals' cycle is 60 seconds; incidents add 22."""
    write_clip(path, seed, seconds, staged=incidents)


@app.command()
def stills(folder: Path, seed: int = 0, count: int = 240) -> None:
    """Labelled pictures of other junctions, to train on."""
    write_stills(folder, seed, count)


app()
