# Script: writes the text files under ROOT to OUTPUT as C++ string literals.
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/*)
set(entries "")
foreach(name IN LISTS files)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "      {\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"engine/core/assets.hpp\"

std::span<const looplab::Asset> looplab::all_assets() {
  static constexpr Asset assets[] = {
${entries}  };
  return assets;
}
")
