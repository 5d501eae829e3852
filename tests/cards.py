"""A boot partition as Imager leaves it, with as much of it as `camelup card` looks at."""

AS_WRITTEN = {
    "issue.txt": "Raspberry Pi reference 2025-12-04\nGenerated using pi-gen\n",
    "config.txt": "arm_64bit=1\n",
    "cmdline.txt": "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait resize\n",
    "kernel8.img": "",
    "meta-data": "instance-id: rpi-imager-1\ndsmode: local\n",
    "user-data": """#cloud-config
hostname: camels
manage_etc_hosts: true
users:
- name: host
  shell: /bin/bash
runcmd:
- [touch, /var/lib/imager-ran]
""",
    "network-config": """network:
  version: 2
  renderer: NetworkManager
  wifis:
    wlan0:
      dhcp4: false
      addresses: [192.168.77.2/24]
      optional: true
      access-points:
        "Home":
          password: "home-password"
""",
}


def imaged(folder, **changes):
    """A change is a file's text, or None to leave it out; _ stands for - and __ for a dot."""
    changed = {name.replace("__", ".").replace("_", "-"): text for name, text in changes.items()}
    folder.mkdir(exist_ok=True)
    for name, text in (AS_WRITTEN | changed).items():
        if text is not None:
            (folder / name).write_text(text)
    return folder
