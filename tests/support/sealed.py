"""A network namespace with no route out, and a record of what a program in it connects to and creates."""

import ipaddress
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ADDRESS = "192.168.77.2"
_UNSHARE = ["unshare", "--net", "--map-root-user"]
# Both ends of the cable are inside. With loopback alone, a browser would think itself offline and try nothing.
_WIFI = (
    "ip link set lo up && ip link add wlan0 type veth peer name router && ip link set router up"
    f" && ip address add {ADDRESS}/24 dev wlan0 && ip link set wlan0 up"
)
_CALLS = "connect,sendto,sendmsg,sendmmsg,?open,openat,?creat,?mkdir,mkdirat,?symlink,symlinkat"
_PEER = re.compile(r'sin6?_port=htons\((\d+)\).*?(?:inet_addr\(|AF_INET6, )"([^"]+)"')
_RESOLVERS = ("/run/systemd/resolve/", "/run/avahi-daemon/")  # they look names up for a program, from outside
_DNS = 53


def sealed(command):
    """The command, run in a namespace of its own. Skips where none can be made."""
    if not all(map(shutil.which, ["unshare", "ip", "strace"])):
        pytest.skip("needs Linux, with unshare, ip and strace (sudo apt install iproute2 strace)")
    trial = subprocess.run([*_UNSHARE, "sh", "-c", f"{_WIFI} && strace -o /dev/null true"], capture_output=True)
    if trial.returncode:
        pytest.skip(f"no network namespace can be made and traced here: {trial.stderr.decode().strip()}")
    return [*_UNSHARE, "sh", "-c", f'{_WIFI} && exec "$@"', "sh", *map(str, command)]


def traced(command, log):
    """With -D the process that is started is the command itself, and gets its signals."""
    return ["strace", "-Dfqqy", "--seccomp-bpf", "-s0", "-e", "signal=none", "-e", _CALLS, "-o", str(log), *command]


def attempts(log):
    """Every call that names a name server or an address beyond loopback, whether or not it got through."""

    def leaves(call):
        peers = [(int(port), ipaddress.ip_address(host)) for port, host in _PEER.findall(call)]
        asks = "sun_path" in call and any(resolver in call for resolver in _RESOLVERS)
        return asks or any(port == _DNS or not host.is_loopback for port, host in peers)

    return sorted(set(filter(leaves, _calls(log))))


def created(log):
    """Every file and folder that was made or opened to be made, also those that are gone again."""
    paths = set()
    for call in _calls(log):
        if " = -1 " not in call and ("O_CREAT" in call or call.startswith(("creat", "mkdir", "symlink"))):
            folder, name = re.findall(r'(?:<([^<>]*)>, )?"([^"]*)"', call)[-1]
            paths.add(Path(folder, name))
    return paths


def _calls(log):
    """strace cuts a call in two when another thread's comes between."""
    begun = {}
    for line in Path(log).read_text().splitlines():
        thread, call = line.split(maxsplit=1)
        if call.endswith("<unfinished ...>"):
            begun[thread] = call
        else:
            yield begun.pop(thread, "") + call
    yield from begun.values()
