cmake_minimum_required(VERSION 3.22)
project(dicelab VERSION 2.0.0 DESCRIPTION "Monte Carlo strategy analyzer for dice games" LANGUAGES C CXX)

option(DICELAB_PROGRAMS "Build and install the programs as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(DICELAB_BATCHES "Compile the sources in large batches, which saves most of the time" ON)
option(DICELAB_MPI "Build dicelab-mpi too" OFF)
option(DICELAB_MODULE "Build the Python module too" OFF)
option(DICELAB_SANITIZE "With clang: build for AddressSanitizer, UBSan and libFuzzer" OFF)
option(DICELAB_SANITIZE_THREADS "With clang: build for ThreadSanitizer" OFF)
option(DICELAB_TESTS "Build the tests and benchmarks" OFF)
option(DICELAB_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(DICELAB_SANITIZE)
    add_compile_options(-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
elseif(DICELAB_SANITIZE_THREADS)
    # The third gives inlined functions their full names, by which tests/support/threads.supp knows oneTBB's.
    add_compile_options(-O1 -gline-tables-only -fdebug-info-for-profiling -fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

include(GNUInstallDirs)
include(cmake/layers.cmake)
include(cmake/networks.cmake)
include(cmake/game-files.cmake)
include(cmake/libraries.cmake)

# Includes point one way, cli -> api -> analysis -> strategies -> sim -> base, and each layer links only the next.
# Libraries that are only headers are needed to build a layer, but not to use it. Games are played, solved and learned
# below analysis, so a higher level from there up would only lengthen the build.
dicelab_layer(base LEVEL 2 PUBLIC fmt::fmt PRIVATE ICU::i18n ICU::uc TBB::tbb $<BUILD_INTERFACE:dicelab_boost>)
dicelab_layer(sim LEVEL 2 HEADERS_OF base PUBLIC dicelab::base PRIVATE hwy::hwy TBB::tbb
              $<BUILD_INTERFACE:dicelab_boost>)
dicelab_layer(strategies LEVEL 2 HEADERS_OF base PUBLIC dicelab::sim PRIVATE hwy::hwy TBB::tbb dicelab_lua
              ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:dicelab_boost> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Nothing reads errno or traps there, and without these the loops over columns do not vectorise. No result changes.
set_source_files_properties(strategies/calculation.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math;$<$<CONFIG:Release>:-O3>")
dicelab_embed_networks(dicelab_strategies)
dicelab_embed_game_files(dicelab_strategies)
dicelab_layer(analysis LEVEL 1 PUBLIC dicelab::strategies $<BUILD_INTERFACE:Eigen3::Eigen>
              PRIVATE TBB::tbb $<BUILD_INTERFACE:dicelab_boost> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# toml++ is compiled in from its headers, since the limits that the reader sets must apply to the parser itself.
get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(dicelab_analysis SYSTEM PRIVATE ${toml_headers})
set_source_files_properties(analysis/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS DICELAB_VERSION="${PROJECT_VERSION}")
dicelab_layer(api LEVEL 1 HEADERS_OF analysis PUBLIC dicelab::analysis PRIVATE $<BUILD_INTERFACE:dicelab_boost>
              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(dicelab_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(NOT DICELAB_PROGRAMS)
    # Inside another project, only the layers that it links are built.
    set_target_properties(dicelab_base dicelab_sim dicelab_strategies dicelab_analysis dicelab_api
                          PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

find_package(CLI11 REQUIRED)
dicelab_layer(cli LEVEL 1 HEADERS_OF analysis PUBLIC dicelab::api PRIVATE CLI11::CLI11 dicelab_edit)

add_executable(dicelab cli/main.cpp)
target_link_libraries(dicelab PRIVATE dicelab::cli)
dicelab_compile_options(dicelab)

# An experiment looks for the plotter beside the program.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/plot ${PROJECT_BINARY_DIR}/dicelab-plot SYMBOLIC)

if(DICELAB_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI REQUIRED COMPONENTS CXX)
    add_executable(dicelab-mpi mpi/channel.cpp mpi/coordinator.cpp mpi/main.cpp mpi/worker.cpp)
    target_link_libraries(dicelab-mpi PRIVATE dicelab::cli MPI::MPI_CXX TBB::tbb)
    dicelab_compile_options(dicelab-mpi)
endif()

if(DICELAB_MODULE)
    include(cmake/python.cmake)
endif()

if(SKBUILD)
    # A wheel holds the module and the program. They find the libraries where the build found them.
    set_target_properties(dicelab dicelab_module PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS dicelab_module DESTINATION dicelab)
    install(TARGETS dicelab DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
    include(cmake/install.cmake)
endif()

if(DICELAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
