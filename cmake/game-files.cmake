# Compiles the shipped games, the sandbox's prelude and a digest of the solver's sources into `target`.
function(dicelab_embed_game_files target)
    macro(read_as_view path variable)
        file(SIZE ${path} size)
        file(READ ${path} bytes HEX)
        string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
        set(${variable} "{\"${bytes}\", ${size}}")
    endmacro()

    file(GLOB games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*.lua)
    foreach(game ${games})
        get_filename_component(name ${game} NAME_WE)
        read_as_view(${game} text)
        string(APPEND entries "        {\"${name}\", ${text}},\n")
    endforeach()

    set(prelude_file ${PROJECT_SOURCE_DIR}/strategies/turn/file/prelude.lua)
    read_as_view(${prelude_file} prelude)

    # A cached solution or expert is used only by the very code that made it.
    file(GLOB solver CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/turn/* ${PROJECT_SOURCE_DIR}/strategies/turn/exact/*
         ${PROJECT_SOURCE_DIR}/strategies/turn/file/* ${PROJECT_SOURCE_DIR}/strategies/turn/lasting/*
         ${PROJECT_SOURCE_DIR}/strategies/turn/expert/* ${PROJECT_SOURCE_DIR}/strategies/adam.*)
    file(GLOB_RECURSE gioul CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sim/gioul/*
         ${PROJECT_SOURCE_DIR}/strategies/gioul/exact/* ${PROJECT_SOURCE_DIR}/strategies/gioul/expert/*)
    list(APPEND solver ${gioul})
    foreach(source ${solver})
        file(SHA256 ${source} digest)
        string(SHA256 revision "${revision}${digest}")
    endforeach()

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games} ${prelude_file} ${solver})
    set(source ${PROJECT_BINARY_DIR}/embedded/game_files.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "strategies/cache_folder.h"
#include "strategies/turn/file/embedded.h"

namespace dicelab::turn::embedded {

const std::map<std::string, std::string_view>& game_files() {
    static const std::map<std::string, std::string_view> files{
@entries@    };
    return files;
}

std::string_view prelude() { return @prelude@; }

}  // namespace dicelab::turn::embedded

std::string_view dicelab::solver_revision() { return "@revision@"; }
]])
    target_sources(${target} PRIVATE ${source})
endfunction()
