#!/usr/bin/env bash
# virtual_camera.sh FOLDER: the real picamera2, on libcamera's virtual camera, through our own
# camera class. Needs debootstrap.
# shellcheck source=tests/proofs/debian.sh
source "$(dirname "$0")/debian.sh"
root=$1/trixie
bootstrap trixie "$root"
echo "deb $mirror trixie-backports main" >"$root/etc/apt/sources.list.d/backports.list"

inside "$root" '
apt-get update -qq
apt-get install -y -qq --no-install-recommends python3-{venv,numpy,opencv,pil,prctl,jsonschema} libarchive13t64 gcc python3-dev >/dev/null
apt-get install -y -qq --no-install-recommends -t trixie-backports python3-libcamera libcamera-ipa >/dev/null
python3 -m venv --system-site-packages /opt/camera
/opt/camera/bin/pip install -q --no-deps picamera2 piexif simplejpeg videodev2 av libarchive-c tqdm OpenEXR pidng
LIBCAMERA_LOG_LEVELS="*:FATAL" /opt/camera/bin/python -m tests.proofs.virtual_camera
'
