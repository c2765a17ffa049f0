# Parsing these takes half the time of compiling a typical file.
set(DICELAB_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <span> <string> <vector> <fmt/format.h>)

function(dicelab_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # No result may rest on whether a CPU fuses a multiplication with an addition.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow
                           $<$<BOOL:${DICELAB_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees overlapping copies in ordinary string concatenation.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
    endif()
    # A list of the wanted targets, since each release of Highway adds more. The kernels keep vectors in structs, which
    # sizeless vector types do not allow, and the older x86 targets and AVX-512 dialects would only lengthen the build.
    target_compile_definitions(${target} PRIVATE
        "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR))")
endfunction()

# A library of every source under the folder `name`, so that a new game needs no line here. The other arguments are
# what it links.
function(dicelab_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(dicelab_${name} STATIC ${sources})
    add_library(dicelab::${name} ALIAS dicelab_${name})
    set_target_properties(dicelab_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(dicelab_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/dicelab>)
    target_link_libraries(dicelab_${name} ${ARGN})
    dicelab_compile_options(dicelab_${name})
    target_precompile_headers(dicelab_${name} PRIVATE ${DICELAB_COMMON_HEADERS})
endfunction()
