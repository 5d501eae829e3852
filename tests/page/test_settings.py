import pytest
from playwright.sync_api import expect

from tests.dice import rolled
from tests.running import Finger, wait_for
from tests.tapping import see, start_game
from vision.cameras.demo import DemoCamera


def test_a_tablet_sets_the_first_pin_with_the_button_and_checks_the_parts(
    serve, visit, monkeypatch
):
    monkeypatch.setattr("companion.web.settings.is_local", lambda: False)
    service = serve()
    player, finger = visit(service, "#settings"), Finger()
    page = player.page
    page.get_by_label("New PIN").fill("2468")
    player.press("host.set_pin")
    expect(page.locator("form")).to_contain_text("real button")
    finger.press()
    expect(page.locator("form")).to_contain_text("The PIN is set")
    player.press("host.test_button")
    expect(page.locator(".move")).to_contain_text("Press")
    finger.press()
    expect(page.locator(".move")).to_have_text("The button works.")
    page.get_by_text("Advanced").click()
    page.get_by_label("LED").select_option("GPIO 27")
    wait_for(service.table, lambda: service.table.state.settings.led_pin == 27)
    player.press("host.run_checks")
    expect(page.locator(".checks")).to_contain_text("✓ Storage", timeout=120_000)
    expect(page.locator(".checks")).to_contain_text("✓ LED")
    expect(page.locator(".checks")).not_to_contain_text("sudo")
    assert service._signals.pins == (27, None)
    visit(service, "#settings").sees("[type=password]")


def test_the_button_is_not_tested_on_a_waiting_roll(serve, visit):
    service = serve()
    start_game(service.table)
    player = visit(service, "#settings")
    see(service.table, rolled("red", 2))
    expect(player.page.locator(".move")).to_contain_text("A roll is waiting")
    expect(player.page.get_by_text("Test the button", exact=True)).to_be_disabled()


@pytest.fixture
def webcam(monkeypatch):
    class Lid(DemoCamera):
        kind, name = "usb", "usb Lid camera"

    monkeypatch.setattr("companion.running.equipment.webcams", lambda: {"Lid camera": 0})
    monkeypatch.setattr("companion.running.equipment.UsbCamera", lambda *_: Lid())


def test_a_laptop_chooses_its_webcam_and_sees_its_picture(serve, visit, webcam, monkeypatch):
    player = visit(serve(), "#camera")
    expect(player.page.locator(".cameras button")).to_have_text(
        ["Lid camera", "Demo dice", "No camera"]
    )
    player.tap("Lid camera")
    expect(player.page.locator(".view img")).not_to_have_js_property("naturalWidth", 0)
    expect(player.page.locator(".cameras [aria-pressed=true]")).to_have_text("Lid camera")
    monkeypatch.setattr("companion.web.camera.is_local", lambda: False)
    expect(player.page.locator(".problem")).to_contain_text("only on its own computer")
    player.tap("No camera")
    expect(player.page.locator(".problem")).to_contain_text("No camera is in use")
