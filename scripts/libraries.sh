# shellcheck shell=bash
# Builds the static libraries of an archive from Debian's source packages, into
# build/libraries/SYSTEM. Each is built once, and again when its recipe changes. Needs common.sh.
: "${root:?}"

library_tools=(cmake ninja-build pkg-config meson dpkg-dev xz-utils libutfcpp-dev libfast-float-dev)
windows_tools=(g++-mingw-w64-x86-64-posix)

# Two lists of source packages that are built side by side. Within one, the order matters.
c_libraries=(libsdl2 imgui chipmunk libstb cli11 nlohmann-json3 box2d)
other_libraries=(fmtlib spdlog libepoxy libcsv)
# shellcheck disable=SC2034 # for the scripts that also build the tests
test_libraries=(googletest rapidcheck)

sources=$root/build/libraries/sources

# apt-get with lists of its own, so that the computer's are left alone and root is not needed.
source_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$sources/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$sources/lists" -o Dir::Cache="$sources" -o APT::Sandbox::User="$(id -un)" "$@"
}

# The source packages of this computer's Debian release, on its own mirror. RapidCheck comes from
# Debian 13, as not every mirror has the older one.
list_sources() {
  local mirror release
  # shellcheck disable=SC2016
  read -r mirror release < <(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' \
    'Label: Debian' 'Component: main' 'Created-By: Packages' | grep -v -e -updates$ | head -n 1) || {
    echo "apt knows of no Debian mirror. As root, run: apt-get update" >&2
    exit 1
  }
  mkdir -p "$sources/lists/partial"
  printf 'deb-src %s %s main\n' "$mirror" "$release" "$mirror" trixie | sort -u >"$sources/sources.list"
  source_apt update
  echo "$release" >"$sources/release"
}

# download PACKAGE: its upstream archive, which apt checks against the signed list.
download() {
  compgen -G "$sources/$1/*.orig.tar.*" >/dev/null && return
  [[ -f $sources/release ]] || list_sources
  local release
  release=$(<"$sources/release")
  [[ $1 != rapidcheck ]] || release=trixie
  rm -rf "${sources:?}/$1.part"
  mkdir "$sources/$1.part"
  if ! (cd "$sources/$1.part" && source_apt source --only-source --tar-only "$1/$release"); then
    rm "$sources/release" # the lists may be out of date
    echo "The source of $1 could not be downloaded. Running this again updates the lists first." >&2
    exit 1
  fi
  mv -T "$sources/$1.part" "$sources/$1"
}

# As in Debian's own builds, asserts stay on. Chipmunk's release build would also use -ffast-math,
# which changes its results.
with_cmake() {
  cmake -S . -B built -G Ninja "${toolchain[@]}" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_C_FLAGS='-O2 -w' -DCMAKE_CXX_FLAGS='-O2 -w' -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib "$@"
  cmake --build built --parallel "$(nproc)" --target install
}

# In the folder of its sources.
build_library() {
  local as_one=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0) # several times faster
  case $1 in
    libsdl2)
      [[ $system != web ]] || cp "$root/packaging/libraries/$1/CMakeLists.txt" .
      with_cmake -DSDL_{SHARED,TEST,AUDIO,RENDER,HAPTIC,POWER,VULKAN,KMSDRM,LIBSAMPLERATE}=OFF \
        -DSDL_{STATIC,STATIC_PIC}=ON
      ;;
    imgui | libcsv)
      cp "$root/packaging/libraries/$1/CMakeLists.txt" .
      with_cmake
      ;;
    chipmunk)
      rm src/cpHastySpace.c # unused, and on Windows it defines pthread functions that clash with MinGW's
      with_cmake -DBUILD_{DEMOS,SHARED}=OFF
      ;;
    libstb) install -D -t "$prefix/include" stb_truetype.h stb_image_write.h ;;
    cli11) with_cmake -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF ;;
    nlohmann-json3) with_cmake -DJSON_BuildTests=OFF ;;
    box2d) with_cmake "${as_one[@]}" -DBOX2D_BUILD_{UNIT_TESTS,TESTBED}=OFF ;;
    fmtlib) with_cmake -DFMT_{TEST,DOC}=OFF ;;
    spdlog) with_cmake "${as_one[@]}" -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF ;;
    libepoxy)
      if [[ $system == web ]]; then # WebGL's functions need no loader
        install -D <(echo '#include <GLES3/gl3.h>') "$prefix/include/epoxy/gl.h"
        return
      fi
      # Unoptimised, as its thousands of functions each run once, to look up an address.
      meson setup built "${cross_file[@]}" --prefix "$prefix" --libdir lib --default-library static \
        --buildtype plain -Dtests=false
      meson install -C built
      ;;
    googletest) with_cmake -DCMAKE_CXX_FLAGS=-w -DCMAKE_CXX_STANDARD=17 ;;
    rapidcheck) with_cmake "${as_one[@]}" -DCMAKE_CXX_FLAGS=-w ;;
  esac
}

# build_in_turn PACKAGE...
build_in_turn() {
  local package work status
  for package in "$@"; do
    [[ ! -f $prefix/done/$package ]] || continue
    echo "Building $package for $system" >&2
    work=$prefix/work/$package
    rm -rf "$work"
    mkdir -p "$work"
    set +e
    (
      set -e
      cd "$work"
      tar -xf "$sources/$package"/*.orig.tar.*z
      # Most archives have everything in one folder.
      [[ -f CMakeLists.txt ]] || cd ./*/
      build_library "$package"
    ) >"$work.log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
      tail -n 30 "$work.log" >&2
      echo "$package did not build; see $work.log" >&2
      return 1
    fi
    rm -rf "$work"
    touch "$prefix/done/$package"
  done
}

recipe() {
  cat "$root"/{scripts/libraries.sh,packaging/windows/mingw.*,packaging/web/emscripten.cmake,packaging/libraries/*/*}
  cut -d. -f1 /etc/debian_version # which decides the compiler
  [[ $system != web ]] || echo "${emscripten_version:?}"
}

# build_libraries windows|linux|web [MORE PACKAGES]
build_libraries() {
  local system=$1 prefix=$root/build/libraries/$1 toolchain=() cross_file=() package first status=0
  if [[ $system == windows ]]; then
    install_missing "${library_tools[@]}" "${windows_tools[@]}"
    toolchain=(--toolchain "$root/packaging/windows/mingw.cmake")
    cross_file=(--cross-file "$root/packaging/windows/mingw.ini")
  elif [[ $system == web ]]; then
    install_missing "${library_tools[@]}"
    toolchain=(--toolchain "$root/packaging/web/emscripten.cmake")
  else
    # SDL needs the headers of X11 and Wayland, which its Debian package brings.
    install_missing "${library_tools[@]}" g++ libsdl2-dev
  fi
  if ! cmp -s <(recipe) "$prefix/recipe"; then
    rm -rf "$prefix"
    mkdir -p "$prefix/done"
    recipe >"$prefix/recipe"
  fi
  mkdir -p "$prefix/include"
  cp -ruL /usr/include/{utf8cpp,fast_float} "$prefix/include" # only headers, which suit any system
  for package in "${c_libraries[@]}" "${other_libraries[@]}" "${@:2}"; do download "$package"; done

  build_in_turn "${c_libraries[@]}" &
  first=$!
  build_in_turn "${other_libraries[@]}" "${@:2}" &
  wait $! || status=1
  wait "$first" || status=1
  return "$status"
}
