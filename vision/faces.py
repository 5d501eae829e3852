"""The faces that each edition's dice can show. The grey die is named by its ink."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# The order is that of the reading network's outputs.
CAMELS = {
    1: ("blue", "green", "orange", "yellow", "white"),
    2: ("blue", "green", "red", "yellow", "purple", "black", "white"),
}
VALUES = (1, 2, 3)


def die_of(camel: str, edition: int) -> str:
    """The physical die that shows this camel."""
    return "grey" if edition == 2 and camel in ("black", "white") else camel
