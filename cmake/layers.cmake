# Parsing these takes half the time of compiling a typical file.
set(DICELAB_COMMON_HEADERS <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <mutex> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector>)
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
        # Collecting its own garbage below this many kilobytes takes a tenth of its time, and frees little.
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=800000)
    endif()
    # A list of the wanted targets, since each release of Highway adds more. The kernels keep vectors in structs, which
    # sizeless vector types do not allow, and the older x86 targets and AVX-512 dialects would only lengthen the build.
    target_compile_definitions(${target} PRIVATE
        "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR))")
endfunction()

# Half of a small file's time goes on templates that its neighbours need too, so sources are compiled in a few large
# batches. A source joins the first of these whose pattern its path begins with, or else a batch for its own folder.
set(DICELAB_BATCH_PATTERNS base/ sim/turn/ sim/ strategies/gioul/ "strategies/turn/(exact|lasting)/"
    strategies/turn/expert/ strategies/turn/file/ strategies/ "analysis/(turn|distill|gioul)/" "analysis/[a-z_]+/"
    "api/(commands|gioul|turn)/" api/)

# A batch takes up to 1.5 GB to compile, so Ninja runs no more at once than the memory holds.
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR batches_at_once "1 + ${megabytes} / 2000")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS dicelab_batches=${batches_at_once})

# A kernel includes itself once for each target, and the reader of TOML sets macros, so those stay alone.
function(dicelab_batch_sources target)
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
        file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
        get_filename_component(batch ${path} DIRECTORY)
        foreach(pattern ${DICELAB_BATCH_PATTERNS})
            if(path MATCHES "^${pattern}")
                set(batch ${pattern})
                break()
            endif()
        endforeach()
        string(MAKE_C_IDENTIFIER ${batch} batch)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DICELAB_BATCHES} UNITY_BUILD_MODE GROUP)
endfunction()

# A library of every source under the folder `name`, so that a new game needs no line here. It shares the precompiled
# headers of the layer HEADERS_OF, or else has its own. A release optimises it at LEVEL, which must be that of those
# headers, since GCC carries their level over to the code. The other arguments are what it links.
function(dicelab_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "HEADERS_OF;LEVEL" "")
    set(target dicelab_${name})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    add_library(dicelab::${name} ALIAS ${target})
    # Position independent, so that it links into a shared object.
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                          VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition $<$<CONFIG:Release>:-O${layer_LEVEL}>)
    if(layer_LEVEL EQUAL 2 AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # The kernels need these parts of level 3, which cost little of its time.
        target_compile_options(${target} PRIVATE -ftree-vectorize -fpeel-loops -funswitch-loops)
    endif()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(${target} ${layer_UNPARSED_ARGUMENTS})
    dicelab_compile_options(${target})
    dicelab_batch_sources(${target})
    set_target_properties(${target} PROPERTIES JOB_POOL_COMPILE dicelab_batches)
    if(layer_HEADERS_OF)
        target_precompile_headers(${target} REUSE_FROM dicelab_${layer_HEADERS_OF})
    else()
        target_precompile_headers(${target} PRIVATE ${DICELAB_COMMON_HEADERS})
    endif()
endfunction()
