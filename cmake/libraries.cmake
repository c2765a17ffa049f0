# The libraries' own version files would also turn down a later major version, so the least one is checked here.
macro(dicelab_find name least)
    find_package(${name} REQUIRED NO_MODULE)
    if(${name}_VERSION AND ${name}_VERSION VERSION_LESS ${least})
        message(FATAL_ERROR "dicelab needs ${name} ${least} or later, and found ${${name}_VERSION}. "
                            "The oldest systems that have all it needs are Debian 12 and Ubuntu 24.04.")
    endif()
endmacro()

# Boost's headers come without a CMake package on some systems.
find_path(DICELAB_BOOST_HEADERS boost/crc.hpp REQUIRED)
add_library(dicelab_boost INTERFACE IMPORTED)
target_include_directories(dicelab_boost INTERFACE ${DICELAB_BOOST_HEADERS})

dicelab_find(Eigen3 3.4)
dicelab_find(fmt 9)
dicelab_find(hwy 1.0.3)
find_package(ICU REQUIRED COMPONENTS i18n uc)
include(${CMAKE_CURRENT_LIST_DIR}/lua.cmake)
dicelab_find(nlohmann_json 3.11)
dicelab_find(TBB 2021)
dicelab_find(tomlplusplus 3.1)

# Only the programs edit lines. libedit comes without a CMake package.
if(DICELAB_PROGRAMS)
    find_path(DICELAB_EDIT_HEADERS histedit.h REQUIRED)
    find_library(DICELAB_EDIT_LIBRARY edit REQUIRED)
    add_library(dicelab_edit INTERFACE IMPORTED)
    target_include_directories(dicelab_edit INTERFACE ${DICELAB_EDIT_HEADERS})
    target_link_libraries(dicelab_edit INTERFACE ${DICELAB_EDIT_LIBRARY})
endif()
