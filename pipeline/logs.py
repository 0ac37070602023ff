"""The command line's log, on standard error: lines to read, or JSON for a collector."""

import contextlib
import datetime
import logging
import os
import sys
from typing import Literal

import msgspec

from pipeline.secrets import redact

Format = Literal["text", "json"]

log = logging.getLogger("pipeline")


def _if_possible() -> contextlib.suppress:
    """A log that cannot be written must not end the run. Rich exits at a broken pipe."""
    return contextlib.suppress(OSError, SystemExit)


class Readable(logging.Handler):
    def __init__(self, timed: bool) -> None:
        super().__init__()
        self.setFormatter(
            logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S") if timed else None
        )

    def emit(self, record: logging.LogRecord) -> None:
        from pipeline.terminal import messages

        text = "".join(c if c.isprintable() or c == "\n" else " " for c in redact(self.format(record)))
        with _if_possible():
            messages.print(text, style="yellow" if record.levelno > logging.INFO else None)


class Json(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = {
            "time": datetime.datetime.fromtimestamp(record.created)
            .astimezone()
            .isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": redact(self.format(record)),
        }
        line |= {key: value for key in ("camera", "stage") if (value := getattr(record, key, None))}
        with _if_possible():
            print(msgspec.json.encode(line).decode(), file=sys.stderr, flush=True)


def show(form: Format = "text", timed: bool = False) -> None:
    """With JSON, other libraries' warnings take that form too. systemd's journal adds the time itself."""
    handler = Json() if form == "json" else Readable(timed and "JOURNAL_STREAM" not in os.environ)
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    logging.getLogger().handlers = [handler]
    logging.captureWarnings(form == "json")


def show_error(text: str) -> None:
    """The last words of a command."""
    for line in text.splitlines():
        if any(isinstance(handler, Json) for handler in log.handlers):
            log.error("%s", line)
        else:
            print(f"error: {line}", file=sys.stderr)
