find_package(Threads REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(looplab_engine STATIC ${sources})
looplab_embed_assets(looplab_engine)
target_include_directories(looplab_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(looplab_engine
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE box2d::box2d spdlog::spdlog nlohmann_json::nlohmann_json)

# A multiply must cost the same in every build, or `--overload` would mean something different in
# each: vectorised, it is several times cheaper.
set_source_files_properties(loop/matrix_chain.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fno-tree-slp-vectorize;-fno-sanitize=all")
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOOPLAB_VERSION=\"${PROJECT_VERSION}\";LOOPLAB_BUILD=\"${CMAKE_BUILD_TYPE}${LOOPLAB_SANITIZE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
