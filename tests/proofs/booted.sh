#!/usr/bin/env bash
# booted.sh FOLDER: build a Trixie machine that is as like a fresh Pi as a PC can be, and have
# booted.py take it from a blank card to a game. Needs debootstrap, qemu-system-x86, dosfstools
# and mtools. The machine has no network card: its "internet" is a folder of packages on its disk.
# shellcheck source=tests/proofs/debian.sh
source "$(dirname "$0")/debian.sh"
root=$1/machine
bootstrap trixie "$root"

# shellcheck disable=SC2016
[ -e "$root/.machine" ] || inside "$root" '
apt() { apt-get -y -qq --no-install-recommends "$@" >/dev/null; }
apt update
apt install systemd-sysv udev dbus kmod sudo linux-{image,headers}-amd64 cloud-init netplan.io \
  network-manager wpasupplicant wireless-regdb iw iproute2 procps udhcpc dosfstools e2fsprogs \
  dkms v4l2loopback-dkms dpkg-dev gcc swig python3-{dev,pip,setuptools,wheel}
kernel=$(basename /usr/lib/modules/*-amd64)

# Debian builds no gpio-sim, and exports nothing that its interrupts need.
mkdir -p /tmp/gpio && cd /tmp/gpio
apt-get download -qq "linux-source-$(cut -d. -f1,2 <<<"$kernel")" 2>/dev/null
dpkg-deb --fsys-tarfile linux-source*.deb | tar -xO --wildcards "*.tar.xz" |
  tar -xJ --wildcards --transform "s,.*/,," "*/gpio/gpio-sim.c" "*/gpio/gpiolib.h" "*/irq/irq_sim.c"
sed -i -E "s/handle_simple_irq\(irq_to_desc\((\w+)\)\)/generic_handle_irq(\1)/" irq_sim.c
printf "#include <linux/module.h>\nMODULE_LICENSE(\"GPL\");\n" >>irq_sim.c
echo "obj-m := gpio-sim.o irq_sim.o" >Makefile
make -s -C "/usr/lib/modules/$kernel/build" M=/tmp/gpio modules
install -D -t "/usr/lib/modules/$kernel/updates" ./*.ko
depmod "$kernel"

# What the installer will ask for. Only Raspberry Pi OS has python3-lgpio, so it is made here.
mkdir -p /srv/internet/{debian,wheels} lgpio/DEBIAN
PYPI=1 pip install -qq --root-user-action ignore --no-build-isolation --target lgpio/usr/lib/python3/dist-packages "lgpio>=0.2"
printf "Package: python3-lgpio\nVersion: 0.2\nArchitecture: amd64\nMaintainer: none\nDescription: lgpio\n" \
  >lgpio/DEBIAN/control
dpkg-deb -b lgpio /srv/internet/debian >/dev/null
# Unpacking these two would take the emulator half an hour.
apt install python3-{numpy,opencv}
apt clean
apt install --download-only python3-{venv,flask,waitress,pil} polkitd dnsmasq-base
mv /var/cache/apt/archives/*.deb /srv/internet/debian
cd /srv/internet/debian && dpkg-scanpackages . >Packages 2>/dev/null
numpy=$(python3 -c "import numpy; print(numpy.__version__)")
python3 -c "import tomllib; print(*tomllib.load(open(\"/src/pyproject.toml\", \"rb\"))[\"project\"][\"dependencies\"], sep=\"\n\")" |
  grep -v opencv >/tmp/gpio/requirements
pip download -q -d /srv/internet/wheels -r /tmp/gpio/requirements "numpy==$numpy" setuptools

echo "deb [trusted=yes] http://127.0.0.1:8080/debian ./" >/etc/apt/sources.list
printf "[global]\nno-index = true\nfind-links = http://127.0.0.1:8080/wheels/\n" >/etc/pip.conf
rm -rf /tmp/gpio /var/lib/apt/lists/* /usr/sbin/policy-rc.d /etc/dpkg/dpkg.cfg.d/quick
printf "/dev/vda / ext4 defaults 0 1\n/dev/vdb /boot/firmware vfat defaults 0 2\n/dev/vdc /src ext4 ro 0 0\n" >/etc/fstab
mkdir -p /boot/firmware
printf "datasource_list: [NoCloud, None]\ndatasource:\n  NoCloud:\n    seedfrom: file:///boot/firmware\n" \
  >/etc/cloud/cloud.cfg.d/99-card.cfg
systemctl -q mask apt-daily{,-upgrade}.timer e2scrub_reap.service fstrim.timer
touch /.machine
'
printf '127.0.0.1 localhost\n' >"$root/etc/hosts"
cd "$project" && exec "${PYTHON:-python3}" -m tests.proofs.booted "$@"
