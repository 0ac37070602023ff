"""YAML as plain values that remember their lines.

Keys stay as typed, so a line may be called `no`, `01` or `08:00`. So do values, unless they are plainly
numbers, booleans or null; the option's type then decides.
"""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from pipeline.errors import ConfigError, Place

MOST_BYTES = 1_000_000
MOST_VALUES = 200_000  # after aliases are expanded
DEEPEST = 20

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?[0-9]*\.[0-9]+")
_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")


class Document:
    def __init__(self, text: bytes | str, label: str) -> None:
        self._label = label
        self._values = 0
        self.lines: dict[Place, int] = {}
        # PyYAML's own messages quote the offending line, which may hold a password.
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            problem = "a tab; indent with spaces" if "'\\t'" in str(error.problem) else error.problem
            if "character '%'" in str(error.problem):
                problem = "a value that begins with % must be in quotes"
            began = (
                f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
            )
            raise ConfigError(f"{label}:{line}: not valid YAML: {problem}{began}") from None
        except yaml.YAMLError:
            raise ConfigError(f"{label} is not UTF-8 text: save it as UTF-8") from None
        except RecursionError:
            raise ConfigError(f"{label} is nested more than {DEEPEST} deep") from None
        self.value = None if root is None else self._plain(root, ())

    @classmethod
    def read(cls, path: Path) -> "Document":
        try:
            with path.open("rb") as file:
                text = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise ConfigError(f"cannot read {path}: {error.strerror}") from None
        if len(text) > MOST_BYTES:
            raise ConfigError(f"{path} is larger than a config may be ({MOST_BYTES:,} bytes)")
        return cls(text, str(path))

    def _refuse(self, node: yaml.Node, problem: str) -> ConfigError:
        return ConfigError(f"{self._label}:{node.start_mark.line + 1}: {problem}")

    def _plain(self, node: yaml.Node, at: Place) -> Any:
        self._values += 1
        if len(at) > DEEPEST:
            raise self._refuse(node, f"nested more than {DEEPEST} deep")
        if self._values > MOST_VALUES:
            raise self._refuse(node, f"more than {MOST_VALUES:,} values")
        self.lines.setdefault(at, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*at, place)) for place, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, at)
        assert isinstance(node, yaml.ScalarNode)
        if node.style is None:
            if node.value.lower() in _WORDS:
                return _WORDS[node.value.lower()]
            if _INTEGER.fullmatch(node.value):
                return int(node.value)
            if _DECIMAL.fullmatch(node.value):
                return float(node.value)
        try:
            return _VARIABLE.sub(lambda match: os.environ[match[1]], node.value)
        except KeyError as error:
            raise self._refuse(node, f"the environment variable {error.args[0]} is not set") from None

    def _mapping(self, node: yaml.MappingNode, at: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refuse(key, "a key must be a name")
            if key.value in own:
                raise self._refuse(
                    key, f"'{key.value}' is given twice, first on line {self.lines[(*at, key.value)]}"
                )
            self.lines[(*at, key.value)] = key.start_mark.line + 1
            plain = self._plain(value, (*at, key.value))
            if key.value != "<<":
                own[key.value] = plain
                continue
            for other in plain if isinstance(plain, list) else [plain]:
                if not isinstance(other, dict):
                    raise self._refuse(key, "'<<' can only merge in keys and values")
                inherited = other | inherited
        return inherited | own
