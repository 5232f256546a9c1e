# shellcheck shell=bash
# Wine with a prefix of its own, and the Windows archive unpacked for it. Needs common.sh.
: "${root:?}"

wine_packages=(wine wine64 unzip)

# No Mono, Gecko or menu entries are wanted. Wine reads the names of files in the locale's encoding.
export WINEPREFIX=$root/build/wine/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Builds the zip, and unpacks it where a student might. Sets LOOPLAB_UNZIPPED to its folder.
prepare_wine() {
  local zip place="$root/build/wine/授業 1"
  install_missing "${wine_packages[@]}"
  zip=$("$root/scripts/package" windows)
  rm -rf "$place"
  mkdir -p "$place"
  unzip -q "$zip" -d "$place"
  export LOOPLAB_UNZIPPED
  LOOPLAB_UNZIPPED=$place/$(basename "$zip" .zip)

  [[ ! -f $WINEPREFIX/ready ]] || return 0
  # With no home, Documents is a folder in the prefix and not a link to the user's own. With no
  # window manager, Wine draws the title bar and handles its dragging, as Windows does.
  env -u DISPLAY -u HOME wine reg add 'HKCU\Software\Wine\X11 Driver' /v Managed /d N /f &>"$root/build/wine/setup.log"
  wineserver --wait
  touch "$WINEPREFIX/ready"
}
