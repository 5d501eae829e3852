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
# The coloured dice in degrees, wide enough for other printings and replacements.
HUES = {
    1: {"blue": (198, 236), "green": (100, 162), "orange": (11, 30), "yellow": (44, 60)},
    2: {
        "blue": (190, 224),
        "green": (112, 168),
        "red": (-12, 11),
        "yellow": (39, 59),
        "purple": (254, 302),
    },
}


def die_of(camel: str, edition: int) -> str:
    """The physical die that shows this camel."""
    return "grey" if edition == 2 and camel in ("black", "white") else camel
