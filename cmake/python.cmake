# The Python package. In the build folder it is the compiled module among links to the sources.
if(NOT SKBUILD)
    # The system's own Python has the packaged modules; another one earlier on the search path may not.
    find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

file(GLOB module_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/core/*.cpp)
pybind11_add_module(dicelab_module NO_EXTRAS ${module_sources})
set(package_in_build ${PROJECT_BINARY_DIR}/python/dicelab)
set_target_properties(dicelab_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package_in_build}
                      UNITY_BUILD ${DICELAB_BATCHES})
target_link_libraries(dicelab_module PRIVATE dicelab::api dicelab_boost)
target_link_options(dicelab_module PRIVATE LINKER:--exclude-libs,ALL)
target_compile_options(dicelab_module PRIVATE $<$<CONFIG:Release>:-O1>)
dicelab_compile_options(dicelab_module)

file(GLOB package_parts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python/dicelab
     ${PROJECT_SOURCE_DIR}/python/dicelab/*)
list(REMOVE_ITEM package_parts __pycache__)
file(MAKE_DIRECTORY ${package_in_build})
foreach(part ${package_parts})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/python/dicelab/${part} ${package_in_build}/${part} SYMBOLIC)
endforeach()
