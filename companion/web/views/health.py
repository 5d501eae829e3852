"""Whether camera, button and storage work."""

from msgspec import UNSET, Struct, UnsetType

from companion.messages import Message, english
from companion.running.snapshots import Snapshot


class PartHealth(Struct, frozen=True):
    ok: bool
    problem: str | None
    message: Message | None


class CameraHealth(PartHealth, frozen=True):
    kind: str
    paused: bool | UnsetType
    faults: dict[str, str] | UnsetType


class Health(Struct, frozen=True):
    camera: CameraHealth
    button: PartHealth
    storage: PartHealth


class Healthz(Health, frozen=True):
    ok: bool  # the storage's, since play goes on without camera or button


def _part(problem: Message | None) -> tuple[bool, str | None, Message | None]:
    return not problem, english(problem) if problem else None, problem


def health_view(snapshot: Snapshot) -> Health:
    status = snapshot.camera
    faults = {name: english(fault) for name, fault in status.faults.items()}
    paused = UNSET if status.paused is None else status.paused
    camera = CameraHealth(*_part(status.problem), status.kind, paused, faults or UNSET)
    button, storage = map(_part, (snapshot.button_problem, snapshot.disk_problem))
    return Health(camera, PartHealth(*button), PartHealth(*storage))


def healthz_view(snapshot: Snapshot) -> Healthz:
    health = health_view(snapshot)
    return Healthz(health.camera, health.button, health.storage, health.storage.ok)
