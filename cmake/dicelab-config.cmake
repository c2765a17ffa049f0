include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(muparser)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/dicelab-targets.cmake)

find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
set_property(TARGET dicelab::sim APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${RANDOM123_INCLUDE_DIR})
