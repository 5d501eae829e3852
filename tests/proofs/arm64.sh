#!/usr/bin/env bash
# arm64.sh FOLDER: import the package, read a die and solve a leg with Bookworm's arm64 Python,
# numpy and OpenCV, under emulation. Needs qemu-user-static.
# shellcheck source=tests/proofs/debian.sh
source "$(dirname "$0")/debian.sh"
work=$(realpath -m "$1/arm64")
root=$work/root
mkdir -p "$work"/{lists/partial,cache/archives/partial,none} "$root"
touch "$work/status"
echo "deb [arch=arm64] $mirror bookworm main" >"$work/sources.list"
apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::State::Status=$work/status"
  -o "Dir::Cache=$work/cache" -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
  -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o APT::Sandbox::User=root)

if [ ! -e "$work/.ready" ]; then
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends python3-{numpy,opencv,pil,flask,waitress}
  for package in "$work"/cache/archives/*.deb; do dpkg -x "$package" "$root"; done
  python3 -m pip download -q --dest "$work/wheels" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    --python-version 3.11 --only-binary :all: msgspec numba segno ifaddr cv2-enumerate-cameras numpy==1.24.2
  for wheel in "$work"/wheels/{msgspec,numba,llvmlite,segno,ifaddr,cv2_enumerate_cameras}-*.whl; do python3 -m zipfile -e "$wheel" "$work/site"; done
  touch "$work/.ready"
fi

libraries=/usr/lib/aarch64-linux-gnu
qemu-aarch64-static -L "$root" -E "LD_LIBRARY_PATH=$root$libraries/blas:$root$libraries/lapack:$root/usr/lib" \
  -E "PYTHONPATH=$project:$work/site" -E "NUMBA_CACHE_DIR=$work/numba" -E PYTHONDONTWRITEBYTECODE=1 \
  "$root/usr/bin/python3.11" - <<'PYTHON'
import platform

import cv2
import numpy as np

import companion.cli.service
from companion.solver.race import ROUGH, race_odds
from tests.games import position
from vision.drawing.table import Placed, demo_table
from vision.profile import Profile
from vision.reader import Reader

assert platform.machine() == "aarch64"
(die,) = Reader(Profile(2)).read(demo_table(2).photograph(np.random.default_rng(0), [Placed("red", 2, 320, 240)]))
assert (die.face, die.sure) == (("red", 2), True)
early_finish = position({16: "blue", 15: "green"}, pyramid="blue green", edition=1)
assert np.allclose(race_odds(early_finish).winner[:2], 0.5)
print(f"arm64 holds with numpy {np.__version__} and OpenCV {cv2.__version__}: red 2,", race_odds(position({}), ROUGH))
PYTHON
