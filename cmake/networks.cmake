# Compiles the built-in networks into `target` as constant data, which costs nothing until it is read.
function(dicelab_embed_networks target)
    foreach(name gioul gul_bara)
        set(network ${PROJECT_SOURCE_DIR}/strategies/gioul/expert/networks/${name}.net)
        set(source ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${network})
        file(SIZE ${network} size)
        file(READ ${network} bytes HEX)
        string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
        file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "strategies/gioul/expert/embedded.h"

std::string_view dicelab::gioul::embedded::@name@() { return {"@bytes@", @size@}; }
]])
        target_sources(${target} PRIVATE ${source})
    endforeach()
endfunction()
