#!/usr/bin/env bash
# Installs from a card that `camelup card` prepared. Its unit runs it again until it succeeds.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
log=$here/../camelup-log.txt
done=/var/lib/camelup-card-installed # it outlasts an uninstall, which must stay one
unit=camelup-first-boot.service

[ ! -e $done ] || exit 0

# cloud-init asks for this at every boot, and must not be kept waiting.
if [ "$*" = --enable ]; then
  install -m 644 "$here/$unit" /etc/systemd/system/
  systemctl enable --quiet $unit
  exec systemctl start --no-block $unit
fi

# The partition is small, and a Pi may try for days.
if [ -e "$log" ] && [ "$(stat -c %s "$log")" -gt 1000000 ]; then mv "$log" "${log%.txt}-older.txt"; fi
exec >>"$log" 2>&1
trap sync EXIT
printf '\n===== %s: installing\n' "$(date)"

rm -rf /var/lib/apt/lists/* /var/cache/apt/*.bin # a power cut may have left them cut short
if ! apt-get update -qq --error-on=any; then
  echo "There is no internet yet, or no date from it. Trying again in half a minute."
  echo "If this goes on, check the Wi-Fi that you gave Imager, or plug in a network cable."
  exit 1
fi
if ! bash "$here/install.sh" --hotspot; then
  echo "That did not finish. Trying again in half a minute."
  exit 1
fi
touch $done
echo "Installed. The table is running."
