# shellcheck shell=bash
# Finds Emscripten, or installs it in build/emscripten. Needs common.sh.
: "${root:?}"

# conda_install FOLDER PACKAGE
conda_install() {
  [[ ! -f $1/installed ]] || return 0
  echo "Installing $2 from conda-forge in $1" >&2
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2" >&2
  touch "$1/installed"
}

# Sets EMSCRIPTEN to its folder, for packaging/web/emscripten.cmake.
find_emscripten() {
  local own=$root/build/emscripten
  if ! command -v emcc >/dev/null; then
    if [[ ! -f $own/binaryen/installed ]] && ! command -v micromamba >/dev/null; then
      echo "The web build needs Emscripten 4. Install it and put emcc on the PATH (https://emscripten.org)," \
        "or install micromamba (https://mamba.readthedocs.io), and this script will fetch it." >&2
      exit 1
    fi
    conda_install "$own/sdk" emscripten=4.0.9
    # The Binaryen that comes with that package is too old for it, and fails an optimised link.
    conda_install "$own/binaryen" binaryen=121
    export PATH=$PATH:$own/sdk/bin EM_BINARYEN_ROOT=$own/binaryen
  fi
  emscripten_version=$(emcc -dumpversion)
  if ((${emscripten_version%%.*} < 4)); then
    echo "$(command -v emcc) is Emscripten $emscripten_version, but the web build needs version 4." \
      "Put a newer one on the PATH, or take this one off so that micromamba can fetch one." >&2
    exit 1
  fi
  EMSCRIPTEN=$(em-config EMSCRIPTEN_ROOT)
  export EMSCRIPTEN
}
