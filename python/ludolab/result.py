"""The results of commands."""

import types
from typing import Any


class Result(types.SimpleNamespace):
    """An object of a command's JSON output, whose keys are its attributes."""

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def keys(self) -> list[str]:
        """Lists the keys, so that `dict(result)` works."""
        return list(vars(self))
