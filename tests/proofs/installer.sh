#!/usr/bin/env bash
# installer.sh FOLDER: install twice in a Bookworm chroot, test on its own libraries, and uninstall.
# Needs debootstrap. Trixie is booted.sh's.
# shellcheck source=tests/proofs/debian.sh
source "$(dirname "$0")/debian.sh"
root=$1/bookworm
bootstrap bookworm "$root"

# shellcheck disable=SC2016
inside "$root" '
python=/opt/camelup/bin/python
bash systemd/uninstall.sh --purge
bash systemd/install.sh
runuser -u camelup -- $python -m tests.proofs.installed play
echo "led_pin = 27" >>/etc/camelup/camelup.toml
bash systemd/install.sh --hotspot
runuser -u camelup -- $python -m tests.proofs.installed resume
grep -qx "led_pin = 27" /etc/camelup/camelup.toml
grep -qx "hotspot = true" /etc/camelup/camelup.toml
systemctl is-enabled camelup camelup-hotspot
complaints=$(systemd-analyze verify /etc/systemd/system/camelup*.service 2>&1)
test -z "$complaints" || { echo "$complaints"; exit 1; }
# No NetworkManager runs in here, which is all that doctor may complain of.
said=$(camelup doctor --camera demo --button-pin none --host 127.0.0.1) || true
test "$(grep ^FAILED <<<"$said" | tr -s " " | cut -d" " -f2)" = hotspot || { echo "$said"; exit 1; }

/opt/camelup/bin/pip install -q -c <($python -c "import numpy; print(f\"numpy=={numpy.__version__}\")") \
  axe-playwright-python hypothesis playwright pytest pytest-xdist
$python -m tests.browser >/dev/null
$python -m pytest -q

bash systemd/uninstall.sh
test ! -e /opt/camelup && test -s /var/lib/camelup/games.sqlite
'
echo "The installer holds on Bookworm."
