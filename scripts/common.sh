# shellcheck shell=bash
# Shared by the other scripts. Its messages go to standard error, which leaves standard output to
# the program.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

app_packages=(
  g++ cmake ninja-build pkg-config
  libbox2d-dev libchipmunk-dev
  libsdl2-dev libimgui-dev libepoxy-dev libstb-dev libfontconfig-dev libx11-dev
  libspdlog-dev libfmt-dev libcli11-dev nlohmann-json3-dev libcsv-dev libutfcpp-dev libfast-float-dev
  libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libdecor-0-plugin-1-cairo
  fontconfig fonts-inter fonts-dejavu-core fonts-ipaexfont-gothic
)
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
  git jq xvfb xauth xdotool locales x11-xkb-utils openbox weston
  fonts-noto-color-emoji
)

# Installs those of the given Debian packages that are missing.
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs the likes of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  # Two of these scripts may run at once, and apt would refuse the second.
  local in_turn=(flock --close "$root/scripts/common.sh" "${as_root[@]}")
  "${in_turn[@]}" apt-get update -qq >&2 || echo "Going on with the package lists as they are." >&2
  "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_for_app() { install_missing "${app_packages[@]}"; }
install_for_tests() { install_missing "${app_packages[@]}" "${test_packages[@]}"; }

# The tools of tests/web/package.json, in its node_modules.
install_web_tools() {
  command -v npm >/dev/null || install_missing nodejs npm
  # The lock file is copied last, as a sign that all of it is installed.
  (cd "$root/tests/web" && flock package.json bash -c 'cmp -s package-lock.json node_modules/installed ||
    { npm ci --no-audit --no-fund --ignore-scripts && cp package-lock.json node_modules/installed; }' >&2)
}

# configure PRESET [CMAKE ARGUMENTS]
configure() { cmake -S "$root" --log-level=WARNING --preset "$@" >/dev/null; }

# build PRESET TARGET...
build() { cmake --build "$root/build/$1" --parallel "$(nproc)" --target "${@:2}" >&2; }

# build_app TARGET: needs none of the tests' packages.
build_app() {
  [[ -f $root/build/release/build.ninja ]] || configure release -DLOOPLAB_TESTS=OFF
  build release "$1"
}

# start_display WxH: an X server for the rest of the calling script.
start_display() {
  local number
  exec {server}< <(exec Xvfb -displayfd 1 -screen 0 "$1x24" -nolisten tcp -noreset 2>/dev/null)
  # shellcheck disable=SC2064
  trap "kill $!" EXIT
  read -r -u "$server" number
  export DISPLAY=:$number
}
