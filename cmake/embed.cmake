# Script: writes the text FILES, which are under ROOT, to OUTPUT as C++ string literals.
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${ROOT} ${file})
  file(READ ${file} text)
  string(APPEND entries "      {\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

std::span<const looplab::Asset> looplab::${FUNCTION}() {
  static constexpr Asset assets[] = {
${entries}  };
  return assets;
}
")
