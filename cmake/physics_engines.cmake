# Finds Chipmunk, and whichever Box2D is installed. Versions 2 and 3 share their header path and their
# package name, so a build has one of them, and leaves out the other's folder.
find_library(chipmunk_library chipmunk REQUIRED)
find_path(chipmunk_folder chipmunk/chipmunk.h REQUIRED)
find_package(box2d REQUIRED)
if(box2d_VERSION MATCHES "^2\\.4\\.[1-9]")
  set(box2d_folder box2d2)
  set(other_box2d_folder box2d3)
elseif(box2d_VERSION MATCHES "^3\\.1\\.[1-9]")
  set(box2d_folder box2d3)
  set(other_box2d_folder box2d2)
else()
  message(FATAL_ERROR "Looplab needs Box2D 2.4.1, 3.1.1 or a later patch of either, but ${box2d_DIR} has ${box2d_VERSION}.")
endif()
