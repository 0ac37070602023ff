"""How a run is doing now, and what a service may ask of it."""

from typing import TYPE_CHECKING, Literal, Protocol

import msgspec

if TYPE_CHECKING:
    from pipeline.config.config import Config
    from pipeline.summary import Summary


class CameraHealth(msgspec.Struct, frozen=True, kw_only=True):
    # "up" means that results are coming out. A camera that is "down" is waited for; one that "failed" is not.
    state: Literal["starting", "up", "down", "ended", "failed"] = "starting"
    cause: str = ""  # of its being down, or failed
    view: Literal["clear", "blocked", "moved"] = "clear"
    live: bool = False
    fps: float = 0.0  # analysed, over the last few seconds
    delay: float | None = None  # from a live frame's arrival to its last result
    frames: int = 0
    dropped: int = 0
    reconnects: int = 0


class StageHealth(msgspec.Struct, frozen=True, kw_only=True):
    load: float = 0.0  # the share of the last few seconds that its busiest worker spent on frames
    ms_per_frame: float = 0.0
    restarts: int = 0
    problem: str = ""  # what is wrong with it now


class Health(msgspec.Struct, frozen=True, kw_only=True):
    ok: bool = False  # every camera is up with a clear view, or has ended, and no stage has a problem
    uptime: float = 0.0
    taken: float = 0.0  # on the monotonic clock; it is taken twice a second
    cameras: dict[str, CameraHealth] = {}
    stages: dict[str, StageHealth] = {}


class Control(Protocol):
    """The run, as a service sees it. Any thread may use it."""

    @property
    def config(self) -> "Config": ...

    @property
    def summary(self) -> "Summary": ...

    @property
    def health(self) -> Health: ...

    def reload(self) -> list[str]: ...
