# An object library in every build, so that the entry point meets the usual warnings and linters.
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC dicelab::analysis)
dicelab_compile_options(fuzz_entry)

if(DICELAB_SANITIZE)
    add_library(fuzz_parsers OBJECT parsers.cpp)
    target_link_libraries(fuzz_parsers PUBLIC dicelab::analysis)
    dicelab_compile_options(fuzz_parsers)

    add_executable(dicelab_fuzz)
    target_link_libraries(dicelab_fuzz PRIVATE fuzz_entry fuzz_parsers -fsanitize=fuzzer)

    add_executable(dicelab_sanitized_tests inputs_test.cpp ../sim/engines_test.cpp ../sim/runner_test.cpp
                   ../sim/tally_test.cpp ../support/no_cache.cpp)
    target_link_libraries(dicelab_sanitized_tests PRIVATE fuzz_parsers GTest::gtest_main rapidcheck rapidcheck_gtest
                          TBB::tbb)
    target_compile_definitions(dicelab_sanitized_tests PRIVATE DICELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    dicelab_compile_options(dicelab_sanitized_tests)
endif()
