# Parsing these takes half the time of compiling a typical file.
set(DICELAB_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <span> <string> <vector>)
if(NOT "${CMAKE_BUILD_TYPE}" MATCHES "^(Debug)?$")
    # Without optimisation fmt turns it on by a pragma, which GCC does not undo after a precompiled header.
    list(APPEND DICELAB_COMMON_HEADERS <fmt/format.h>)
endif()

function(dicelab_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # No result may rest on whether a CPU fuses a multiplication with an addition.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow
                           $<$<BOOL:${DICELAB_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees overlapping copies in ordinary string concatenation, and reads past the end in a small vector.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
                               -Wno-array-bounds)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # In a batch it takes every source for a header.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    # A list of the wanted targets, since each release of Highway adds more. The kernels keep vectors in structs, which
    # sizeless vector types do not allow, and the older x86 targets and AVX-512 dialects would only lengthen the build.
    target_compile_definitions(${target} PRIVATE
        "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR))")
endfunction()

# Most of a file's time goes on templates that its neighbours need too, so a folder is compiled in a few batches. A
# kernel includes itself once for each target, and the reader of TOML sets macros, so those stay alone.
function(dicelab_batch_sources target)
    set(most_in_batch 14)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        file(STRINGS ${source} stays_alone REGEX "foreach_target|#include <toml")
        if(stays_alone MATCHES foreach_target AND "${CMAKE_BUILD_TYPE}" MATCHES "^(Debug)?$")
            # Without optimisation, GCC cannot compile the gathers of newer Highway.
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
        endif()
        if(stays_alone)
            continue()
        endif()
        get_filename_component(folder ${source} DIRECTORY)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(APPEND in_${folder} ${source})
        list(LENGTH in_${folder} place)
        math(EXPR batch "(${place} - 1) / ${most_in_batch}")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DICELAB_BATCHES} UNITY_BUILD_MODE GROUP)
endfunction()

# A library of every source under the folder `name`, so that a new game needs no line here. It shares the precompiled
# headers of the layer HEADERS_OF, or else has its own. The other arguments are what it links.
function(dicelab_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" HEADERS_OF "")
    set(target dicelab_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    add_library(dicelab::${name} ALIAS ${target})
    # Position independent, so that it links into a shared object.
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                          VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(${target} ${layer_UNPARSED_ARGUMENTS})
    dicelab_compile_options(${target})
    dicelab_batch_sources(${target})
    if(layer_HEADERS_OF)
        target_precompile_headers(${target} REUSE_FROM dicelab_${layer_HEADERS_OF})
    else()
        target_precompile_headers(${target} PRIVATE ${DICELAB_COMMON_HEADERS})
    endif()
endfunction()
