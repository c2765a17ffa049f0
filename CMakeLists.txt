cmake_minimum_required(VERSION 3.22)
project(dicelab VERSION 1.0.0 DESCRIPTION "Monte Carlo strategy analyzer for dice games" LANGUAGES C CXX)

option(DICELAB_TESTS "Build the tests and benchmarks" OFF)
option(DICELAB_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/layers.cmake)

find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# Includes point one way, cli -> analysis -> strategies -> sim, and each layer links only the next.
dicelab_layer(sim PUBLIC fmt::fmt PRIVATE hwy::hwy TBB::tbb)
target_include_directories(dicelab_sim SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
dicelab_layer(strategies PUBLIC dicelab::sim PRIVATE hwy::hwy TBB::tbb)
dicelab_layer(analysis PUBLIC dicelab::strategies PRIVATE Boost::headers Eigen3::Eigen TBB::tbb)
dicelab_layer(cli PUBLIC dicelab::analysis PRIVATE CLI11::CLI11)
set_source_files_properties(analysis/version.cpp PROPERTIES COMPILE_DEFINITIONS DICELAB_VERSION="${PROJECT_VERSION}")
# Nothing in the command line is hot, and this halves its share of the build.
target_compile_options(dicelab_cli PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(dicelab cli/main.cpp)
target_link_libraries(dicelab PRIVATE dicelab::cli)
dicelab_compile_options(dicelab)

if(DICELAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
