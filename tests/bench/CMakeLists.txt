add_executable(dicelab_bench random_bits.cpp speed.cpp)
target_link_libraries(dicelab_bench PRIVATE dicelab::analysis benchmark::benchmark hwy::hwy)
dicelab_compile_options(dicelab_bench)

add_executable(dice_stream dice_stream.cpp)
target_link_libraries(dice_stream PRIVATE dicelab::sim)
dicelab_compile_options(dice_stream)

# The yardstick is not part of the project. Without it the benchmarks report speeds but no ratios.
set(DICELAB_BASELINE ${PROJECT_SOURCE_DIR}/../shared/baseline/plain.cpp CACHE FILEPATH "Source of the speed baseline")
if(EXISTS ${DICELAB_BASELINE})
    add_executable(baseline ${DICELAB_BASELINE})
    target_compile_features(baseline PRIVATE cxx_std_20)
    target_compile_options(baseline PRIVATE -O3 -march=native)
    target_compile_definitions(dicelab_bench PRIVATE DICELAB_BASELINE_PROGRAM="$<TARGET_FILE:baseline>")
    add_dependencies(dicelab_bench baseline)
endif()
