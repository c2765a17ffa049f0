find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# The system's own Python has the packaged modules; another one earlier on the search path may not.
find_program(DICELAB_PYTHON python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp fuzz/parsers.cpp)
add_executable(dicelab_tests ${unit_sources})
target_link_libraries(dicelab_tests PRIVATE dicelab::api GTest::gmock GTest::gtest_main rapidcheck rapidcheck_gtest
                      dicelab_boost dicelab_lua hwy::hwy TBB::tbb)
target_compile_definitions(dicelab_tests PRIVATE DICELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(dicelab_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(dicelab_tests PRIVATE ${DICELAB_COMMON_HEADERS} <gtest/gtest.h>)
dicelab_compile_options(dicelab_tests)
dicelab_batch_sources(dicelab_tests)
gtest_discover_tests(dicelab_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=300")

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file ${command_tests})
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME cli.${name} COMMAND ${DICELAB_PYTHON} -B -m pytest -q ${file})
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT DICELAB_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
endforeach()
if(DICELAB_MODULE)
    file(GLOB module_tests CONFIGURE_DEPENDS python/test_*.py)
    foreach(file ${module_tests})
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q ${file})
        set_tests_properties(python.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "DICELAB_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/cli")
    endforeach()
endif()
# The longest start first, so that none is left running alone at the end.
set_tests_properties(cli.test_checkpoints cli.test_game_files cli.test_install cli.test_manual PROPERTIES COST 100)

if(DICELAB_SANITIZE_THREADS)
    add_executable(dicelab_thread_tests api/execute_test.cpp sim/runner_test.cpp support/no_cache.cpp)
    target_link_libraries(dicelab_thread_tests PRIVATE dicelab::api GTest::gtest_main TBB::tbb)
    dicelab_compile_options(dicelab_thread_tests)
endif()

add_subdirectory(bench)
add_subdirectory(fuzz)

# Built here so that the examples meet the same warnings and linters as the rest.
foreach(example main careful)
    add_executable(example_${example} ../docs/examples/library/${example}.cpp)
    target_link_libraries(example_${example} PRIVATE dicelab::api)
    dicelab_compile_options(example_${example})
endforeach()
