# shellcheck shell=bash
# What the proofs that need a Debian of their own share. They must run as root.
set -euo pipefail

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2016
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}

# bootstrap SUITE ROOT: a bare Debian, kept for the next run, with the project in /src.
bootstrap() {
  if [ ! -e "$2/.ready" ]; then
    debootstrap --variant=minbase --include=systemd,ca-certificates "$1" "$2" "$mirror" >/dev/null
    printf '#!/bin/sh\nexit 101\n' >"$2/usr/sbin/policy-rc.d" # no daemon may start in here
    chmod +x "$2/usr/sbin/policy-rc.d"
    echo 'Acquire::Check-Valid-Until "false";' >"$2/etc/apt/apt.conf.d/mirror"
    echo force-unsafe-io >"$2/etc/dpkg/dpkg.cfg.d/quick"
    touch "$2/.ready"
  fi
  cp /etc/hosts /etc/resolv.conf "$2/etc/"
  cp /etc/ssl/certs/ca-certificates.crt "$2/etc/host-certificates.crt"
  rm -rf "$2/src" && mkdir "$2/src"
  git -C "$project" ls-files -z --cached --others --exclude-standard |
    tar -C "$project" --null -T - -c | tar -C "$2/src" -x
}

# inside ROOT SCRIPT: run bash in there, with mounts that vanish when it ends.
inside() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec '
    mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"; mount --rbind /sys "$1/sys"
    exec chroot "$1" env -i HOME=/root LANG=C.UTF-8 PIP_CERT=/etc/host-certificates.crt \
      PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive bash -euo pipefail -c "cd /src; $2"
  ' - "$1" "$2"
}
