"""The constants that `python -m vision.training fit` measured for the networks beside them."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

MODELS = Path(__file__).parent / "models"
FILE = "fitted.json"
FORMAT = 1


@dataclass(frozen=True)
class Fitted:
    network: str  # a digest of the networks' files; features compare only within one
    evidence: list[float]  # the weights of `Candidate.evidence` in the logit of being a die
    value_weights: list[float]  # of the reader's logits and the judge's, so that chances come true
    camel_weights: list[float]
    same_face: float  # the cosine between features that parts one face from another
    perhaps_leaning: float  # distances of a top face's normal from those of flat dice
    leaning: float


def digest(models: Path) -> str:
    files = b"".join(path.read_bytes() for path in sorted(models.glob("*.onnx*")))
    return hashlib.sha256(files).hexdigest()[:12]


def load(models: Path = MODELS) -> Fitted:
    data = json.loads((models / FILE).read_bytes())
    del data["format"]
    return Fitted(**data)


FITTED = load()
