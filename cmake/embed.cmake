# Script: writes the text FILES, which are under ROOT, to OUTPUT as C++ string literals.
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${ROOT} ${file})
  file(READ ${file} text)
  string(APPEND entries "      {\"${name}\", R\"asset(${text})asset\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

std::span<const looplab::Asset> looplab::${FUNCTION}() {
  using namespace std::string_view_literals;  // or Clang gives up on counting their characters
  static constexpr Asset assets[] = {
${entries}  };
  return assets;
}
")
