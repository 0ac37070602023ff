"""`pipeline train`, `eval` and `export`."""

import json
import os
import signal
from pathlib import Path
from typing import Annotated, Literal

import typer

from pipeline.arguments import JsonOption, SetOption, parsed_settings
from pipeline.errors import ConfigError, PipelineError

app = typer.Typer()

DATA_HELP = "Labelled images: a folder, zip, data.yaml, COCO JSON or Darknet .data file."
RenameOption = Annotated[
    list[str] | None,
    typer.Option(metavar="THEIRS=OURS", help="Pairs a class of the data with one of the model."),
]
SkipBadOption = Annotated[bool, typer.Option("--skip-bad", help="Leave out images whose labels are bad.")]
SizeOption = Annotated[
    int | None, typer.Option(min=64, max=4096, help="The long side. Default: the model's own.")
]
ClassesOption = Annotated[str | None, typer.Option(metavar="A,B", help="Only these classes.")]


@app.command()
def train(
    recipe: Annotated[
        Path | None, typer.Argument(help="A YAML file of options; the flags override it.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="A name or checkpoint. Default: traffic-nano.")] = None,
    data: Annotated[list[Path] | None, typer.Option(help=DATA_HELP)] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: results/train. A run here resumes.")
    ] = None,
    epochs: int | None = None,
    batch: int | None = None,
    size: SizeOption = None,
    classes: ClassesOption = None,
    rename: RenameOption = None,
    scratch: Annotated[
        bool, typer.Option("--scratch", help="Take the model's architecture without its weights.")
    ] = False,
    backbone: Annotated[str | None, typer.Option(help="Start from this pretrained timm backbone.")] = None,
    skip_bad: SkipBadOption = False,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train or fine-tune a detector. After Ctrl-C or a crash, the same command goes on from where it was."""
    from pipeline import logs
    from pipeline.training import api, terminal

    flags: dict[str, object] = {
        "model": model,
        "data": [{"path": str(path), "rename": _renames(rename)} for path in data or ()] or None,
        "epochs": epochs,
        "batch": batch,
        "size": size,
        "classes": _names(classes) or None,
        "pretrained": False if scratch else None,
        "backbone": backbone,
        "skip_bad": skip_bad or None,
    }
    if rename and not data:
        raise ConfigError("--rename goes with --data; in a recipe, give each data set its own 'rename'")
    options = {key: value for key, value in flags.items() if value is not None} | parsed_settings(settings)
    speaks = os.environ.get("RANK", "0") == "0"  # under torchrun, the first worker does for all
    if speaks:
        logs.show()
    training = api.prepare_training(recipe, out, options)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(
            number, lambda *_: os._exit(1) if training.stopping.is_set() else training.stopping.set()
        )
    with api.explaining("training", PipelineError), terminal.progress_of(training, shown=speaks) as on_step:
        result = training.run(on_step)
    if speaks:
        print(json.dumps(result, indent=2)) if as_json else terminal.show_trained(result, training)
    raise typer.Exit(0 if result["complete"] else 1)


@app.command("eval")
def evaluate(
    model: Annotated[
        list[str], typer.Option(help="A name or file. Give it several times to compare models.")
    ],
    data: Annotated[Path, typer.Option(help=DATA_HELP)],
    out: Annotated[Path, typer.Option(metavar="DIR")] = Path("results/eval"),
    split: Annotated[
        str | None, typer.Option(help="train, val, test or all. Default: val, else test, else all.")
    ] = None,
    classes: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these classes; 'road' is a preset.")
    ] = None,
    rename: RenameOption = None,
    size: SizeOption = None,
    precision: Literal["auto", "fp32", "bf16", "int8"] = "auto",
    confidence: Annotated[
        float, typer.Option(min=0.001, max=1, help="For precision, recall and errors.")
    ] = 0.3,
    skip_bad: SkipBadOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score models on labelled images."""
    from pipeline import logs
    from pipeline.training import api, terminal

    logs.show()
    results = api.evaluate(
        *model,
        data=data,
        out=out,
        split=split,
        classes=_names(classes),
        rename=_renames(rename),
        size=size,
        precision=precision,
        confidence=confidence,
        skip_bad=skip_bad,
    )
    if as_json:  # the first model's figures, and with several, everyone's under "models"
        print(json.dumps(results[0] | ({"models": results} if results[1:] else {}), indent=2))
    else:
        terminal.show_scores(results, out)


@app.command()
def export(
    model: Annotated[str, typer.Option(help="A name or checkpoint.")],
    out: Annotated[
        Path | None, typer.Option(help="A .onnx file, or a folder. Default: the working folder.")
    ] = None,
    size: SizeOption = None,
    precision: Annotated[
        Literal["fp32", "int8"], typer.Option(help="int8 writes an OpenVINO folder.")
    ] = "fp32",
    data: Annotated[list[Path] | None, typer.Option(help="The data set that int8 is calibrated on.")] = None,
) -> None:
    """Write a checkpoint as ONNX, with its class names and preprocessing. It then runs without torch."""
    if (precision == "int8") != bool(data):
        raise ConfigError("--precision int8 and --data, the data set to calibrate on, go together")
    from pipeline.training import api

    print(f"Wrote {api.export(model, out, size=size, int8_data=data or ())}")


def _names(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def _renames(pairs: list[str] | None) -> dict[str, list[str]]:
    renames = {}
    for theirs, equals, ours in (pair.partition("=") for pair in pairs or ()):
        if not equals:
            raise ConfigError(f"--rename takes THEIRS=OURS, as in Mobil=car, not '{theirs}'")
        renames[theirs.strip()] = _names(ours)
    return renames
