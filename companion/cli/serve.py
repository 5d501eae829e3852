"""`camelup serve`, `address` and `hotspot`."""

import logging
import os
import signal
import sys
import threading
import time
import webbrowser
from argparse import Namespace

import segno
from segno.helpers import make_wifi

from companion.cli import settings
from companion.hardware import system
from companion.hardware.hotspot import ADDRESS, start_if_alone
from companion.rules.errors import Malformed

_BETWEEN_PINGS = 1.0  # seconds


def serve(args: Namespace) -> None:
    stop = threading.Event()
    for kind in (signal.SIGTERM, signal.SIGINT):
        signal.signal(kind, lambda *_: stop.set())
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    chosen = settings.load(args)
    from companion.cli.service import Service

    with Service(chosen, camera_is_flagged=args.camera is not None) as service:
        if args.forget_pin:
            service.forget_pin()
        print(f"The table is at {service.address()} and its games are in {chosen.data_folder}")
        system.notify("READY=1")
        if args.open:
            local = "localhost" if chosen.host == "0.0.0.0" else chosen.host
            page = system.page_address(local, service.port)
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        pinged = 0.0
        while not stop.is_set():
            if service.tend() and time.monotonic() - pinged > _BETWEEN_PINGS:
                system.notify("WATCHDOG=1")
                pinged = time.monotonic()
            time.sleep(0.1)
        system.notify("STOPPING=1")
    if not service.stopped:  # all is on disk, and a stalled driver must not hold up the exit
        os._exit(0)


def address(args: Namespace) -> None:
    chosen = settings.load(args)
    page = system.page_address(chosen.host, chosen.port)
    compact = sys.stdout.encoding.lower() == "utf-8"  # it is drawn with half blocks
    segno.make(page, micro=False).terminal(compact=compact)
    print(f"Open {page} on the tablet.")
    if chosen.hotspot:
        print(f'\nAway from home, join the Wi-Fi "{chosen.hotspot_name}" with this code')
        print(f"or the password {chosen.hotspot_password}")
        print(f"and then open {system.page_address(ADDRESS, chosen.port)}")
        make_wifi(chosen.hotspot_name, chosen.hotspot_password, "WPA").terminal(compact=compact)
        print("Turn off mobile data: this Wi-Fi has no internet, so a phone may go round it.")


def hotspot(args: Namespace) -> None:
    chosen = settings.load(args)
    if chosen.hotspot:
        try:
            print(start_if_alone(chosen.hotspot_name, chosen.hotspot_password))
        except OSError as error:
            raise Malformed("command.hotspot_failed", detail=str(error)) from None
