# Lets a new header join a list by being there. For the headers in FOLDER that match PATTERN, it writes
# FOLDER/found.hpp under the build folder. That includes each, and defines MACRO as the list of their
# ITEMs. In ITEM, @name@ and @Name@ stand for the file's name: for try_lock.hpp, try_lock and TryLock.
function(looplab_find_headers target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;PATTERN;EXCEPT;MACRO;ITEM" "")
  set(folder ${PROJECT_SOURCE_DIR}/${arg_FOLDER})
  file(GLOB headers RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/${arg_PATTERN})
  list(FILTER headers EXCLUDE REGEX "^\\.")  # editors' lock files
  list(REMOVE_ITEM headers ${arg_EXCEPT})

  set(includes "")
  set(items "")
  foreach(header IN LISTS headers)
    cmake_path(GET header STEM name)
    string(REPLACE "_" ";" words ${name})
    set(Name "")
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND Name ${initial}${rest})
    endforeach()
    string(CONFIGURE ${arg_ITEM} item @ONLY)
    string(APPEND includes "#include \"${arg_FOLDER}/${header}\"\n")
    list(APPEND items "  ${item} /* must be defined by ${header} */")
  endforeach()
  list(JOIN items ", \\\n" items)

  set(generated ${PROJECT_BINARY_DIR}/generated/include)
  file(CONFIGURE OUTPUT ${generated}/${arg_FOLDER}/found.hpp @ONLY CONTENT
       "// Written by cmake/found.cmake.\n#pragma once\n\n@includes@\n#define @arg_MACRO@ \\\n@items@\n")
  target_include_directories(${target} PRIVATE ${generated})
endfunction()
