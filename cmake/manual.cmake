# Installs the manual with what it links to: examples of each kind of file, and the code that it
# explains.
function(looplab_install_manual destination)
  install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${destination})
  install(DIRECTORY docs assets examples DESTINATION ${destination}
          PATTERN shaders EXCLUDE PATTERN build EXCLUDE)
  install(DIRECTORY engine/loop engine/display DESTINATION ${destination}/engine)
  foreach(file engine/run/runner.cpp engine/physics/backend.hpp
               engine/time/pacer.hpp engine/tick/task_queue_ticks.hpp
               tests/engine/tick/wind_example.hpp scripts/common.sh)
    cmake_path(GET file PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${destination}/${folder})
  endforeach()
endfunction()
