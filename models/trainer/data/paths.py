"""Finds the files that labels name, though the names may come from another computer."""

import collections
import functools
import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from models.trainer.data.dataset import IMAGE_SUFFIXES


def files_under(folder: Path, suffixes: Collection[str] = IMAGE_SUFFIXES) -> list[Path]:
    """In order. Hidden files, and the copies that macOS puts in archives, are left out."""
    found = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX"))
            and not real.is_relative_to(Path(parent, name).resolve())
        ]
        paths = (Path(parent, name) for name in names if name[0] != ".")
        found += [path for path in paths if path.suffix.lower() in suffixes]
    return sorted(found)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


@functools.lru_cache(maxsize=64)
def listing(folder: Path) -> dict[str, Path]:
    """By folded name. Clear it before reading a data set."""
    try:
        return {_folded(path.name): path for path in sorted(folder.iterdir())}
    except OSError:
        return {}


def existing(path: Path) -> Path | None:
    """The file that Windows or macOS would open, whatever its letter case and however its accents are stored."""
    if os.path.exists(path):  # noqa: PTH110, as Path's raises for a name that is too long
        return path
    folder = existing(path.parent) if path.parent != path else None
    if folder is None:
        return None
    return folder / ".." if path.name == ".." else listing(folder).get(_folded(path.name))


def _parts(written: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", written.strip()) if part not in ("", ".", "..")]


def locate(written: str, *bases: Path) -> Path | None:
    """The longest ending of `written` that exists under one of `bases`, or else the path as it stands."""
    parts = _parts(written)
    exact = [bases[0] / written.strip().replace("\\", "/")]
    endings = [base.joinpath(*parts[start:]) for start in range(len(parts)) for base in bases]
    # Roboflow writes ../train/images for a folder beside the file, where a sibling data set may also have one.
    whole = endings[: len(bases)] + exact if ".." in written else exact + endings[: len(bases)]
    return next(filter(None, map(existing, whole + endings[len(bases) :])), None)


class ImageIndex:
    """The images under a folder, by name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @functools.cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        by_stem = collections.defaultdict(list)
        for path in files_under(self._folder):
            by_stem[_folded(path.stem)].append(path)
        return by_stem

    def find(self, written: str, label_file: Path) -> Path | None:
        """Of several of that name, the one whose path is most like `written`, then most like the label file's."""
        parts = [_folded(part) for part in _parts(written)] or [""]
        hints = set(re.split(r"[\W_]+", str(label_file).lower()))

        def likeness(path: Path) -> tuple[int, int, int]:
            own = [_folded(part) for part in path.parts]
            shared = sum(own[-length:] == parts[-length:] for length in range(1, len(parts) + 1))
            return shared, len(os.path.commonpath([path, label_file])), len(hints.intersection(own[:-1]))

        ranked = sorted(self._by_stem.get(Path(parts[-1]).stem, ()), key=likeness, reverse=True)
        ambiguous = len(ranked) > 1 and likeness(ranked[0]) == likeness(ranked[1])
        return ranked[0] if ranked and not ambiguous else None
