"""Several data sets under one list of classes."""

import fnmatch
import hashlib
import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from models.errors import suggest
from models.trainer.data.dataset import DataError, Dataset, Example
from models.trainer.data.discovery import read_dataset
from models.trainer.data.splitting import hold_out
from models.trainer.recipe import Source

log = logging.getLogger("pipeline")


class Item(NamedTuple):
    example: Example
    source: Source
    meanings: np.ndarray  # for each of its data set's classes, which of ours it may be
    unlabelled: np.ndarray  # for each of our classes
    stretched: bool = False  # from a shape that is not known

    @property
    def kinds(self) -> np.ndarray:
        """Objects x our classes. A row with none is background."""
        return self.meanings[self.example.classes]


def contents(items: Sequence[Item]) -> str:
    """Differs if the labels do, or a picture's name or length; but not if the data set is only moved."""
    total = hashlib.sha256()
    for item in items:
        example = item.example
        total.update(repr((example.image.name, example.image.stat().st_size)).encode())
        for array in (example.boxes, example.crowd, item.kinds, item.unlabelled):
            total.update(array.tobytes())
    return total.hexdigest()


class Mixture:
    def __init__(self, sources: Sequence[Source], skip_bad: bool = False, classifying: bool = False) -> None:
        self._datasets = [(source, _read(source, skip_bad, classifying)) for source in sources]
        self._targets = [_targets(source, dataset) for source, dataset in self._datasets]
        spellings: dict[str, str] = {}
        for name in (name for targets in self._targets for meaning in targets for name in meaning):
            spellings.setdefault(name.lower(), name)
        self.names = list(spellings.values())
        # Our name for each of the data's own, in lower case, that has just one.
        self.renamed = {
            name.lower(): meaning[0]
            for (_, dataset), targets in zip(self._datasets, self._targets, strict=True)
            for name, meaning in zip(dataset.names, targets, strict=True)
            if len(meaning) == 1
        }

    def for_training(self, names: Sequence[str]) -> tuple[list[Item], list[Item]]:
        """Training and validation items. Test splits are left alone."""
        train, val = [], []
        named = any(source.use == "val" for source, _ in self._datasets)
        for number, (source, dataset) in enumerate(self._datasets):
            own, held = dataset.splits.get("train", []), dataset.splits.get("val", [])
            if source.use:
                whole = _whole(dataset)
                own, held = (whole, []) if source.use == "train" else ([], whole)
            else:
                seen = {example.image.resolve() for example in own}
                held = [example for example in held if example.image.resolve() not in seen]
                if not own or not (held or named):
                    own, held = hold_out(own or _whole(dataset))
                    log.info(
                        "%s has no validation images of its own, so %d are held out", source.path, len(held)
                    )
            train += self._items(number, own, names)
            val += self._items(number, held, names)
        return train, val

    def for_scoring(self, names: Sequence[str], split: str | None = None) -> list[Item]:
        """By default the validation images, or else the test images, or else all."""
        items = []
        for number, (source, dataset) in enumerate(self._datasets):
            if split not in (None, "all", *dataset.splits):
                raise DataError(
                    f"{source.path} has no '{split}' images; {suggest(str(split), [*dataset.splits, 'all'])}"
                )
            chosen = split or next((name for name in ("val", "test") if name in dataset.splits), "all")
            items += self._items(
                number, _whole(dataset) if chosen == "all" else dataset.splits[chosen], names
            )
        return items

    def _items(self, number: int, examples: list[Example], names: Sequence[str]) -> list[Item]:
        (source, dataset), ours = self._datasets[number], [name.lower() for name in names]
        meanings = np.array(
            [np.isin(ours, [name.lower() for name in meaning]) for meaning in self._targets[number]]
        )
        renamed = dict(zip((name.lower() for name in dataset.names), self._targets[number], strict=True))
        declared = [
            new.lower()
            for name in source.unlabelled + dataset.unlabelled
            for new in renamed.get(name.lower(), [name])
        ]
        absent = np.isin(ours, [name.lower() for name in source.absent])
        unlabelled = ~(meanings.any(axis=0) | absent) | np.isin(ours, declared)
        stretched = dataset.stretched and not source.aspect
        return [Item(example, source, meanings, unlabelled, stretched) for example in examples]


def _whole(dataset: Dataset) -> list[Example]:
    return list(
        {example.image: example for examples in dataset.splits.values() for example in examples}.values()
    )


def _read(source: Source, skip_bad: bool, classifying: bool) -> Dataset:
    dataset = read_dataset(source.path, classifying)
    if not skip_bad:
        dataset.refuse_problems()
    elif dataset.problems:
        log.warning(
            "%s: leaving out images for %d problems, as %s",
            source.path,
            len(dataset.problems),
            dataset.problems[0],
        )
    for note, count in dataset.notes.items():
        log.info("%s: %d %s", source.path, count, note)
    for pattern in source.exclude:
        if not any(fnmatch.fnmatch(example.image.name, pattern) for example in _whole(dataset)):
            raise DataError(f"no image of {source.path} matches the 'exclude' pattern {pattern}")
        for examples in dataset.splits.values():
            examples[:] = [
                example for example in examples if not fnmatch.fnmatch(example.image.name, pattern)
            ]
    return dataset


def _targets(source: Source, dataset: Dataset) -> list[list[str]]:
    """What each of the data set's classes is called here. Keys of `rename` may hold * and ?."""
    targets = [[name] for name in dataset.names]
    for key, meaning in source.rename.items():
        exact = [place for place, name in enumerate(dataset.names) if name.lower() == key.lower()]
        places = exact or [
            p for p, name in enumerate(dataset.names) if fnmatch.fnmatchcase(name.lower(), key.lower())
        ]
        if not places:
            raise DataError(f"{source.path} has no class '{key}' to rename; {suggest(key, dataset.names)}")
        for place in places:
            targets[place] = meaning
    return targets
