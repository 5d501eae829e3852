"""Routes for the camera: its pictures, the demo, the teach-in and what it has learnt."""

import cv2
from flask import Blueprint, Response

from companion.rules.fields import Json, boolean
from companion.rules.notation import parse_edition
from companion.table import report
from companion.table.errors import Unknown
from companion.web.context import body, download, parts, state_response
from companion.web.guards import host_only
from vision import pictures

routes = Blueprint("camera", __name__, url_prefix="/api")

_WIDEST_VIEW = 800


def _jpeg(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg")


@routes.get("/camera.jpg")
@host_only
def live_view() -> Response:
    image = parts().teaching.image()
    scale = min(1.0, _WIDEST_VIEW / image.shape[1])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return _jpeg(pictures.jpeg(small, 75))


@routes.get("/offer/<int:number>.jpg")
@host_only
def offered_die(number: int) -> Response:
    for offer in list(parts().table.offers.waiting):
        if offer.number == number:
            return _jpeg(offer.picture)
    raise Unknown("that roll is no longer on offer")


@routes.post("/camera/demo")
@host_only
def use_demo() -> Response:
    parts().eye.use_demo()
    return state_response()


@routes.post("/camera/shake")
def shake() -> Response:
    parts().eye.shake()
    return state_response()


@routes.post("/camera/pause")
def pause() -> Response:
    parts().eye.pause(boolean(body().get("paused"), '"paused"'))
    return state_response()


@routes.post("/camera/refocus")
@host_only
def refocus() -> Json:
    parts().teaching.refocus()
    return {}


@routes.post("/teach/look")
@host_only
def look() -> Json:
    return parts().teaching.look()


@routes.post("/teach/area")
@host_only
def mark_area() -> Json:
    parts().teaching.mark_area(body().get("area"))
    return {}


@routes.post("/teach/take")
@host_only
def take() -> Json:
    parts().teaching.take()
    return {}


@routes.get("/teach/<int:index>.jpg")
@host_only
def shot(index: int) -> Response:
    return _jpeg(parts().teaching.shot(index))


@routes.post("/teach/swap")
@host_only
def swap() -> Json:
    parts().teaching.swap(str(body().get("one")), str(body().get("other")))
    return {}


@routes.post("/teach/restart")
@host_only
def restart() -> Json:
    parts().teaching.restart(parse_edition(body().get("edition")).number)
    return {}


@routes.post("/teach/keep")
@host_only
def keep() -> Json:
    parts().teaching.keep(body().get("even_if_worse") is True)
    return {}


@routes.delete("/teach")
@host_only
def untaught() -> Json:
    parts().teaching.untaught()
    return {}


@routes.get("/corrections.zip")
@host_only
def bug_report() -> Response:
    return download(parts().table.shelf.bug_report(), "camelup-corrections.zip", "application/zip")


@routes.get("/report.zip")
@host_only
def problem_report() -> Response:
    packed = report.pack(parts().table, parts().eye, parts().diagnose())
    return download(packed, "camelup-report.zip", "application/zip")


@routes.delete("/corrections")
@host_only
def forget() -> Json:
    parts().table.shelf.lessons.forget()
    return {}
