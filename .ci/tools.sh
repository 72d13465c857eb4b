# Fetches programs into a cache folder, without root. Each function prints its program's path.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/tideline

# Usage: from_conda_forge PACKAGE PROGRAM
from_conda_forge() {
    if [ ! -x "$tools/$1/bin/$2" ]; then
        conda=$(command -v micromamba || command -v mamba || command -v conda) || {
            echo "The checks need $2, or micromamba to fetch it from conda-forge." >&2
            return 1
        }
        echo "Getting $1 from conda-forge into $tools" >&2
        "$conda" create --quiet --yes --prefix "$tools/$1" --override-channels --channel conda-forge "$1" >&2 || return
    fi
    echo "$tools/$1/bin/$2"
}

# conda-forge's Prometheus comes without it.
promtool_from_debian() {
    folder=$tools/promtool
    if [ ! -x "$folder/usr/bin/promtool" ]; then
        command -v apt-get >/dev/null || {
            echo "The checks need promtool, which comes with Prometheus." >&2
            return 1
        }
        echo "Getting promtool from the system's Debian packages into $tools" >&2
        mkdir -p "$folder/apt/lists/partial"
        # The system's package lists may be missing or stale, and only root may refresh those.
        set -- -qq -o Debug::NoLocking=true -o Dir::Cache="$folder/apt" -o Dir::State::Lists="$folder/apt/lists"
        (
            cd "$folder/apt" || exit
            apt-get "$@" update
            # It has a package of its own only after Debian 12.
            apt-get "$@" download promtool 2>/dev/null || apt-get "$@" download prometheus || exit
            dpkg-deb --extract ./*.deb "$folder"
        ) >&2 || return
        rm -rf "$folder/apt"
    fi
    echo "$folder/usr/bin/promtool"
}
