"""The results of commands."""

import json
import types
from typing import Any


class Result(types.SimpleNamespace):
    """An object of a command's JSON output, whose keys are its attributes."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def keys(self) -> list[str]:
        """Lists the keys, so that `dict(result)` works."""
        return list(vars(self))

    def to_dict(self) -> dict[str, Any]:
        """Returns plain dicts and lists throughout."""
        return dict(json.loads(json.dumps(self, default=vars)))
