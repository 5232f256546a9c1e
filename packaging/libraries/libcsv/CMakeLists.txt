# libcsv is one source file, which is quicker to build here than with its own autotools.
cmake_minimum_required(VERSION 3.25)
project(libcsv C)
add_library(csv STATIC libcsv.c)
install(TARGETS csv)
install(FILES csv.h TYPE INCLUDE)
