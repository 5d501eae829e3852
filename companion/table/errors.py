"""Why the table turned a request down. `code` lets a page react to the kind."""

from companion.rules.errors import CamelUpError


class Refused(CamelUpError):
    code = "refused"


class Stale(Refused):
    """The game moved on after the sender last saw it."""

    code = "stale"


class OfferWaiting(Refused):
    code = "offer_waiting"


class Forbidden(Refused):
    code = "forbidden"


class Unknown(Refused):
    code = "unknown"


class Busy(Refused):
    code = "busy"


class StorageError(Refused):
    code = "storage"
