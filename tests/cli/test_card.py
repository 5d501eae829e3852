import re
import subprocess
import sys
import zipfile

import pytest

from companion.cli import settings
from companion.cli.main import main
from tests.cards import AS_WRITTEN, imaged


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def test_a_card_keeps_what_imager_wrote_and_a_second_run_changes_nothing(tmp_path, capsys):
    assert main(["card", str(imaged(tmp_path))]) == 0
    said, first = capsys.readouterr().out, contents(tmp_path)
    assert {name: first[name].decode() for name in AS_WRITTEN} == AS_WRITTEN
    chosen = settings.parse(first["camelup/camelup.toml"].decode())
    assert chosen.hotspot and re.fullmatch(r"\w{10}", chosen.hotspot_password)
    for text in (said, first["camelup-print-me.html"].decode()):
        assert all(one in text for one in (chosen.hotspot_password, "camels.local", "10.42.0.1"))
    assert first["camelup-print-me.html"].count(b"<svg") == 3
    assert "no country" in said and "no Wi-Fi" not in said
    assert not any(
        b"\r" in text for name, text in first.items() if name.endswith((".sh", ".service"))
    )
    assert (main(["card", str(tmp_path)]), contents(tmp_path)) == (0, first)


def test_two_cards_get_different_passwords(tmp_path):
    for name in "ab":
        main(["card", str(imaged(tmp_path / name))])
    assert len({(tmp_path / name / "camelup/camelup.toml").read_text() for name in "ab"}) == 2


def test_pip_installs_the_cards_wheel_whole(tmp_path):
    main(["card", str(imaged(tmp_path / "card"))])
    (wheel,) = tmp_path.glob("card/camelup/*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"vision/models/finder.onnx", "companion/web/static/awake.mp4"} <= set(names)
    flags = ["--no-deps", "--no-index", "--no-compile", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *flags, wheel], check=True)
    assert (tmp_path / "site/bin/camelup").exists()
    assert (tmp_path / "site/share/camelup/install.sh").exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cmdline__txt": None}, "not a Pi's boot partition"),
        ({"issue__txt": None}, "does not hold Raspberry Pi OS"),
        ({"user_data": None}, "too old"),
        ({"issue__txt": "Raspberry Pi reference 2025-10-01\n"}, "too old"),
        ({"kernel7__img": ""}, "32-bit"),
        ({"firstrun__sh": ""}, "Imager 1"),
        ({"cmdline__txt": "console=tty1 rootwait\n"}, "booted already"),
        ({"camelup_log__txt": ""}, "booted already"),
        ({"user_data": "#cloud-config\nbootcmd:\n- ls\n"}, "of its own"),
        ({"vendor_data": "#cloud-config\nlocale: C\n"}, "of its own"),
    ],
)
def test_a_card_that_would_not_install_is_refused_untouched(tmp_path, capsys, changes, cause):
    before = contents(imaged(tmp_path, **changes))
    assert main(["card", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err and contents(tmp_path) == before


def test_files_that_notepad_has_saved_read_like_imagers_own(tmp_path, capsys):
    imaged(tmp_path / "card")
    for name in ("issue.txt", "cmdline.txt", "user-data"):
        text = AS_WRITTEN[name].replace("\n", "\r\n").replace("camels", '"camels"')
        (tmp_path / "card" / name).write_bytes(text.encode("utf-8-sig"))
    assert main(["card", str(tmp_path / "card")]) == 0
    assert 'called "camels"' in capsys.readouterr().out


def test_an_empty_name_is_not_read_from_the_next_line(tmp_path, capsys):
    main(["card", str(imaged(tmp_path, user_data="hostname:\nmanage_etc_hosts: true\n"))])
    assert "raspberrypi.local" in capsys.readouterr().out
