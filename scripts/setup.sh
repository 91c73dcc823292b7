# Sourced by `play` and `test`. Installs what is missing, and does nothing, offline too, once all is there.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# Installs those of the given Debian packages that are missing. It asks before it uses sudo.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local name answer missing=() as_root=()
    for name in "$@"; do
        dpkg-query -W -f='${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "These system packages are missing: ${missing[*]}" >&2
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
        [ -t 0 ] && command -v sudo >/dev/null && read -r -p "Install them with sudo? [y/N] " answer
        if [[ ${answer:-n} != [yYtT]* ]]; then
            echo "Going on without them. To install them, run as root: apt-get install ${missing[*]}" >&2
            return 0
        fi
    fi
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true # one dead source must not stop the others
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        echo "They could not be installed. Going on without them." >&2
}

# What a game needs from the system, and the given packages too.
need_system() {
    local python=()
    python3 -c 'import ensurepip' 2>/dev/null || python=(python3 python3-venv)
    need_packages ${python[@]+"${python[@]}"} ca-certificates espeak-ng libportaudio2 libasound2-plugins libatomic1 "$@"
}

# Prints a Python that pyproject.toml's requires-python allows.
find_python() {
    local name
    for name in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "voice-host needs Python 3.11 to 3.14." >&2
    return 2
}

# Installs the project into .venv, with the given extra, unless that was done for this pyproject.toml.
need_python() {
    local extra=${1:-} stamp=$venv/installed${1:+-$1}
    local wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Installing voice-host into $venv. This is done once." >&2
    if [ ! -x "$venv/bin/pip" ]; then
        local python
        python=$(find_python)
        "$python" -m venv "$venv" >&2
    fi
    "$venv/bin/python" -m pip install --quiet --editable "$root${extra:+[$extra]}" >&2 </dev/null
    echo "$wanted" >"$stamp"
}
