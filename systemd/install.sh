#!/usr/bin/env bash
# Installs or upgrades the companion on 64-bit Raspberry Pi OS, Bookworm or Trixie.
# Games, profiles and settings are kept.
set -euo pipefail
umask 022

usage="usage: sudo bash systemd/install.sh [--hotspot]"
here=$(cd "$(dirname "$0")" && pwd)
venv=/opt/camelup
settings=/etc/camelup/camelup.toml
unfinished=/opt/camelup.unfinished

fail() { echo "install.sh: $*" >&2; exit 2; }
step() { printf '\n== %s\n' "$*"; }
systemd_runs() { [ -d /run/systemd/system ]; }

hotspot=no
case "$*" in
  "") ;;
  --hotspot) hotspot=yes ;;
  *) fail "$usage" ;;
esac
[ "$(id -u)" = 0 ] || fail "it must run as root; $usage"
command -v apt-get >/dev/null || fail "this is not Raspberry Pi OS or Debian"
[ "$(getconf LONG_BIT)" = 64 ] || fail "it needs the 64-bit system: the solver has no 32-bit build"

step "System packages"
export DEBIAN_FRONTEND=noninteractive
dpkg --configure -a || true # after a power cut; apt mends what this cannot
apt-get update -qq
apt-get install -y -qq --fix-broken
packages=(python3-venv python3-numpy python3-opencv python3-flask python3-waitress python3-pil polkitd)
# Named, libcamera is upgraded too: picamera2 accepts versions of it that it cannot work with.
for package in python3-picamera2 python3-libcamera python3-lgpio; do
  if apt-cache show "$package" >/dev/null 2>&1; then
    packages+=("$package")
  else
    echo "$package is not offered here (only Raspberry Pi OS has it), so it is left out."
  fi
done
if [ $hotspot = yes ]; then packages+=(dnsmasq-base); fi
apt-get install -y -qq --no-install-recommends "${packages[@]}"
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "it needs Bookworm or later"

step "The program"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A power cut can leave pip's files empty, and pip would take them for installed.
if [ -e "$unfinished" ]; then rm -rf "$venv" /var/cache/camelup; fi
touch "$unfinished" && sync
# Making it again would hide the system's libraries for a while, and a power cut for good.
"$venv/bin/python" -I -c 'import companion' 2>/dev/null || /usr/bin/python3 -m venv --system-site-packages "$venv"
export PIP_NO_CACHE_DIR=1
if compgen -G "$here/*.whl" >/dev/null; then # as on a card that `camelup card` prepared
  cp "$here"/*.whl "$scratch"
else
  mkdir "$scratch/source" # built from a copy, to leave no files of root's in the checkout
  cp -r "$here"/../{pyproject.toml,README.md,LICENSE,companion,vision,calibration,systemd} "$scratch/source"
  "$venv/bin/pip" wheel -q --no-deps -w "$scratch" "$scratch/source"
fi
# picamera2 is built against the system's numpy, so pip must not bring another. Nor does pip
# recognise the system's OpenCV, so it is given every requirement but that one.
/usr/bin/python3 -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$scratch/constraints"
/usr/bin/python3 - "$scratch"/*.whl >"$scratch/requirements" <<'PYTHON'
import importlib.metadata, sys
(wheel,) = importlib.metadata.distributions(path=sys.argv[1:])
print(*(r for r in wheel.requires if "opencv" not in r and "extra ==" not in r), sep="\n")
PYTHON
"$venv/bin/pip" install -q -c "$scratch/constraints" -r "$scratch/requirements"
"$venv/bin/pip" install -q --no-deps --force-reinstall "$scratch"/*.whl
install -m 755 "$here/camelup" /usr/local/bin/camelup

step "The service's user and settings"
for group in video gpio; do groupadd --system --force "$group"; done
id camelup >/dev/null 2>&1 ||
  useradd --system --user-group --home-dir /var/lib/camelup --shell /usr/sbin/nologin camelup
usermod --append --groups video,gpio camelup
install -d -o camelup -g camelup /var/lib/camelup /var/cache/camelup
if [ ! -e "$settings" ]; then
  password=$(/usr/bin/python3 -c 'import secrets; print(secrets.token_hex(5))')
  install -D -m 640 -g camelup "$here/camelup.toml" "$settings.new"
  sed -i "s/choose-a-password/$password/" "$settings.new"
  sync && mv "$settings.new" "$settings"
fi
if [ $hotspot = yes ]; then sed -i -E 's/^(# *)?hotspot *=.*/hotspot = true/' "$settings"; fi
invitation=$("$venv/bin/camelup" address --settings "$settings") # also checks the settings

step "Compiling the solver"
(cd / && runuser -u camelup -- env NUMBA_CACHE_DIR=/var/cache/camelup "$venv/bin/python" -m companion.engine.warm)

step "The service"
install -m 644 "$here"/camelup{,-hotspot}.service /etc/systemd/system/
install -D -m 644 "$here/camelup.rules" /etc/polkit-1/rules.d/50-camelup.rules
systemctl enable --quiet camelup.service camelup-hotspot.service
sync && rm "$unfinished"
if systemd_runs; then
  systemctl daemon-reload
  systemctl restart camelup.service || fail "the service did not start; see: journalctl -u camelup"
  systemctl restart camelup-hotspot.service # it leaves a connected radio alone
fi

printf '\n%s\n\nSettings: %s\nTo check the camera and the button: sudo camelup doctor\n' "$invitation" "$settings"
if grep -Eq '^hotspot *= *true' "$settings"; then
  trouble=$(cd / && "$venv/bin/python" -c 'from companion.hardware.hotspot import radio_trouble as t; print(t() or "")')
  [ -z "$trouble" ] || printf '\nWARNING: the hotspot cannot start yet: %s.\n' "$trouble" >&2
fi
