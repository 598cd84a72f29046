"""The array type that tracks and channels share."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
