"""Why the table turned a request down. `kind` lets a page react to it."""

from companion.rules.errors import CamelUpError


class Refused(CamelUpError):
    """A request that is well formed, but does not suit the table as it is."""


class Stale(Refused):
    """The game moved on after the sender last saw it."""

    kind = "stale"


class OfferWaiting(Refused):
    kind = "offer_waiting"


class Forbidden(Refused):
    kind = "forbidden"


class PinNeeded(Forbidden):
    kind = "pin"


class ButtonNeeded(Forbidden):
    kind = "button"


class Unknown(Refused):
    kind = "unknown"


class Busy(Refused):
    kind = "busy"


class StorageError(Refused):
    kind = "storage"
