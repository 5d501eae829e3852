"""Whether camera, button and storage work."""

from msgspec import UNSET, Struct, UnsetType

from companion.messages import Message
from companion.running.snapshots import Snapshot


class PartHealth(Struct, frozen=True):
    ok: bool
    message: Message | None


class CameraHealth(PartHealth, frozen=True):
    kind: str
    paused: bool | UnsetType
    fault_messages: dict[str, Message] | UnsetType


class Health(Struct, frozen=True):
    camera: CameraHealth
    button: PartHealth
    storage: PartHealth


class Healthz(Health, frozen=True):
    ok: bool  # the storage's, since play goes on without camera or button


def health_view(snapshot: Snapshot) -> Health:
    status = snapshot.camera
    paused, faults = UNSET if status.paused is None else status.paused, dict(status.faults)
    camera = CameraHealth(not status.problem, status.problem, status.kind, paused, faults or UNSET)
    others = (snapshot.button_problem, snapshot.disk_problem)
    return Health(camera, *(PartHealth(not problem, problem) for problem in others))


def healthz_view(snapshot: Snapshot) -> Healthz:
    health = health_view(snapshot)
    return Healthz(health.camera, health.button, health.storage, health.storage.ok)
