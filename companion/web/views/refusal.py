"""Any error as the answer to a request."""

from msgspec import UNSET, Struct, UnsetType
from werkzeug.exceptions import HTTPException

from companion.messages import Message, as_message, message
from companion.rules.errors import CamelUpError, IllegalAction
from vision.errors import Objection

_STATUS = {
    "malformed": 400,
    "forbidden": 403,
    "pin": 403,
    "button": 403,
    "unknown": 404,
    "busy": 429,
    "storage": 507,
}


class Refusal(Struct, frozen=True):
    code: str
    message: Message
    rule: int | UnsetType = UNSET


class TooLarge(CamelUpError):
    kind = "http"


def refusal_view(error: Exception) -> tuple[Refusal, int]:
    """With its HTTP status."""
    kind, said, status = "refused", message("refused.detail", detail=str(error)), 409
    if isinstance(error, HTTPException):
        kind, said, status = "http", message("refused.detail", detail=error.name), error.code or 400
    elif isinstance(error, CamelUpError):
        kind, said = error.kind, error.message
        status = 413 if isinstance(error, TooLarge) else _STATUS.get(kind, 409)
    elif isinstance(error, Objection):
        said = as_message(error.remark)
    rule = error.rule if isinstance(error, IllegalAction) else UNSET
    return Refusal(kind, said, rule), status
