find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_library(csv_library csv REQUIRED)
find_path(csv_folder csv.h REQUIRED)
find_path(utfcpp_folder utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

looplab_find_sources(sources *.cpp)
list(FILTER sources EXCLUDE REGEX "^physics/${other_box2d_folder}/")
add_library(looplab_engine STATIC ${sources})
looplab_embed(looplab_engine FOLDER assets PATTERN * HEADER engine/core/assets.hpp FUNCTION all_assets)
add_library(looplab::engine ALIAS looplab_engine)
set_target_properties(looplab_engine PROPERTIES EXPORT_NAME engine)
target_compile_features(looplab_engine PUBLIC cxx_std_20)
target_include_directories(looplab_engine PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/looplab>)
target_include_directories(looplab_engine SYSTEM PRIVATE ${chipmunk_folder} ${csv_folder} ${utfcpp_folder})
target_link_libraries(looplab_engine
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE box2d::box2d ${chipmunk_library} ${csv_library} spdlog::spdlog nlohmann_json::nlohmann_json)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # See os/windows/utf8_paths.cpp.
  target_link_options(looplab_engine INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
  # Its own semaphore, which std::stop_callback waits on, can miss a wake-up.
  target_compile_definitions(looplab_engine PUBLIC _GLIBCXX_USE_POSIX_SEMAPHORE=1)
endif()

# A multiply must cost the same in every build, or `--overload` would mean something different in
# each: vectorised, it is several times cheaper.
looplab_source_options(run/matrix_chain.cpp
  OPTIONS -O2 -fno-tree-vectorize -fno-tree-slp-vectorize -fno-sanitize=all)
# The foam's loops are written for -O3 to vectorise. Fusing a multiply with an add would round a
# cell differently in a vector than in a row's remainder, and so make the tile size matter.
looplab_source_options(terrain/kernels.cpp terrain/workshop.cpp
  OPTIONS -O3 -fno-math-errno -ffp-contract=off)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOOPLAB_VERSION=\"${PROJECT_VERSION}\";LOOPLAB_BUILD=\"${CMAKE_BUILD_TYPE}${LOOPLAB_SANITIZE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
set_source_files_properties(physics/${box2d_folder}/backend.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOOPLAB_BOX2D_VERSION=\"${box2d_VERSION}\"")
looplab_precompile(looplab_engine)
looplab_join_folders(looplab_engine)
