"""Makes `ludolab._core` the build with the widest vector kernels that this processor can run."""

import sys
from pathlib import Path

from ._processor import USABLE_KERNELS

sys.modules["ludolab"].__path__ = [
    *(str(Path(__file__).with_name(kernels)) for kernels in USABLE_KERNELS),
    *sys.modules["ludolab"].__path__,
]
