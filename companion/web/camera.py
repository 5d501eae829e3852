"""Routes for the camera: its pictures, the demo, the teach-in and what it has learnt."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Struct

from calibration import storage
from companion.rules.entries import Camel, EditionNumber
from companion.rules.errors import Malformed
from companion.rules.parsing import wanting
from companion.running import problem_report
from companion.table.commands import StopTeaching, UseDemo
from companion.table.errors import Forbidden, Unknown
from companion.table.rights import Use
from companion.web import limits
from companion.web.context import (
    answer,
    body,
    download,
    needs,
    parts,
    sender,
    snapshot,
    state_answer,
)
from companion.web.english import with_english
from companion.web.guards import guard, is_local
from companion.web.views.health import health_view
from companion.web.views.teaching import look_view
from vision import pictures

routes = Blueprint("camera", __name__, url_prefix="/api")

_Share = Annotated[float, wanting("wanted.share", ge=0, le=1)]


class Pause(Struct):
    paused: bool


class MarkArea(Struct):
    area: Annotated[tuple[_Share, _Share, _Share, _Share], wanting("wanted.area")]


class Swap(Struct):
    one: Camel
    other: Camel


class Restart(Struct):
    edition: EditionNumber


class LookAt(Struct):
    resume: bool = False


class Keep(Struct):
    even_if_worse: bool = False


def _jpeg(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg")


def _check_sight() -> None:
    """Before giving anything that shows the whole picture, and not only a die."""
    if parts().equipment.picture_is_private and not (guard().has_pin or is_local()):
        raise Forbidden("refused.webcam_private")


@routes.get("/camera.jpg")
@needs(Use.PICTURES)
def live_view() -> Response:
    _check_sight()
    with limits.turn("pictures"):
        return _jpeg(pictures.jpeg(pictures.for_the_page(parts().teacher.image()), 75))


@routes.get("/offer/<int:number>.jpg")
@needs(Use.PICTURES)
def offered_die(number: int) -> Response:
    for offer in snapshot().state.offers:
        if offer.number == number:
            return _jpeg(offer.picture)
    raise Unknown("refused.offer_gone")


@routes.get("/notice/<int:number>.jpg")
@needs(Use.PICTURES)
def noticed_view(number: int) -> Response:
    _check_sight()
    state = snapshot().state
    if state.notice and state.notice.number == number and state.notice_picture:
        return _jpeg(state.notice_picture)
    raise Unknown("refused.no_such_picture")


@routes.get("/roll/<int:number>.jpg")
@needs(Use.PICTURES)
def rolled_die(number: int) -> Response:
    if picture := dict(snapshot().state.any_game().pictures).get(number):
        return _jpeg(picture)
    raise Unknown("refused.no_such_picture")


@routes.post("/camera/demo")
@needs(UseDemo)
def use_demo() -> Response:
    parts().camera.use_demo(body(UseDemo), sender()[0])
    return state_answer()


@routes.post("/camera/shake")
@needs(Use.STAND_IN)
def shake() -> Response:
    parts().camera.shake()
    return state_answer()


@routes.post("/camera/pause")
@needs(Use.STAND_IN)
def pause() -> Response:
    parts().camera.pause(body(Pause).paused)
    return state_answer()


@routes.post("/camera/refocus")
@needs(Use.CAMERA)
def refocus() -> Response:
    parts().camera.refocus()
    return answer({})


@routes.post("/teach/look")
@needs(Use.CAMERA)
def look() -> Response:
    with limits.turn("pictures"):
        return answer(look_view(parts().teacher.look(body(LookAt).resume)))


@routes.post("/teach/area")
@needs(Use.CAMERA)
def mark_area() -> Response:
    area = body(MarkArea).area
    if not storage.is_usable(area):
        raise Malformed("teach.area")
    with limits.turn("pictures"):
        parts().teacher.mark_area(area)
    return answer({})


@routes.post("/teach/restart")
@needs(Use.CAMERA)
def restart() -> Response:
    parts().teacher.start(body(Restart).edition)
    return answer({})


@routes.post("/teach/take")
@needs(Use.CAMERA)
def take() -> Response:
    with limits.turn("pictures"):
        parts().teacher.take()
    return answer({})


@routes.post("/teach/lay-out")
@needs(Use.CAMERA)
def lay_out() -> Response:
    parts().teacher.lay_out()
    return answer({})


@routes.get("/teach/<int:index>.jpg")
@needs(Use.PICTURES)
def shot(index: int) -> Response:
    return _jpeg(parts().teacher.shot(index))


@routes.post("/teach/swap")
@needs(Use.CAMERA)
def swap() -> Response:
    names = body(Swap)
    parts().teacher.swap(names.one, names.other)
    return answer({})


@routes.post("/teach/keep")
@needs(Use.CAMERA)
def keep() -> Response:
    with limits.turn("pictures"):
        parts().teacher.keep(body(Keep).even_if_worse)
    return answer({})


@routes.post("/teach/stop")
@needs(StopTeaching)
def stop() -> Response:
    parts().teacher.stop()
    return state_answer()


@routes.delete("/teach")
@needs(Use.CAMERA)
def forget_teach_in() -> Response:
    parts().teacher.forget()
    return answer({})


@routes.get("/corrections.zip")
@needs(Use.PICTURES)
def corrections() -> Response:
    with limits.turn("large files"):
        packed = parts().table.profiles.bug_report()
    return download(packed, "camelup-corrections.zip", "application/zip")


@routes.get("/report.zip")
@needs(Use.PICTURES)
def report() -> Response:
    _check_sight()
    with limits.turn("large files"):
        devices, recorder = with_english(health_view(snapshot())), parts().camera.recorder
        packed = problem_report.pack(parts().table, recorder, devices, parts().diagnose())
    return download(packed, "camelup-report.zip", "application/zip")


@routes.delete("/corrections")
@needs(Use.CAMERA)
def forget_corrections() -> Response:
    parts().table.profiles.lessons.forget()
    return answer({})
