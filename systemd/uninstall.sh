#!/usr/bin/env bash
# Removes the companion. Games, profiles and settings stay unless --purge is given.
set -euo pipefail

if [ "$(id -u)" != 0 ] || { [ -n "$*" ] && [ "$*" != --purge ]; }; then
  echo "usage: sudo bash systemd/uninstall.sh [--purge]" >&2
  exit 2
fi

for unit in camelup{,-hotspot,-first-boot}.service; do
  [ -e "/etc/systemd/system/$unit" ] || continue
  if [ -d /run/systemd/system ]; then systemctl stop "$unit"; fi
  systemctl disable --quiet "$unit"
  rm "/etc/systemd/system/$unit"
done
if [ -d /run/systemd/system ]; then systemctl daemon-reload; fi
rm -rf /opt/camelup{,.unfinished} /var/cache/camelup /var/lib/camelup-hotspot /usr/local/bin/camelup /etc/polkit-1/rules.d/50-camelup.rules

if [ "$*" = --purge ]; then
  rm -rf /var/lib/camelup /etc/camelup
  if id camelup >/dev/null 2>&1; then userdel camelup; fi
  echo "Removed, with its games, profiles and settings."
else
  echo "Removed. Games and profiles stay in /var/lib/camelup, and settings in /etc/camelup."
fi
