# Lua comes without a CMake package. The installed package of dicelab includes this file too.
find_package(Lua 5.4 EXACT QUIET)
set(dicelab_has_lua ${LUA_FOUND})
if(dicelab_has_lua)
    # CMake may pair the headers of 5.4 with the library of another version. Only that of 5.4 has this function.
    include(CheckCXXSourceCompiles)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_INCLUDES ${LUA_INCLUDE_DIR})
    set(CMAKE_REQUIRED_LIBRARIES ${LUA_LIBRARIES})
    set(CMAKE_REQUIRED_QUIET ON)
    check_cxx_source_compiles("#include <lua.hpp>\nint main() { return lua_setcstacklimit(luaL_newstate(), 0); }"
                              DICELAB_LUA_LINKS)
    cmake_pop_check_state()
    set(dicelab_has_lua ${DICELAB_LUA_LINKS})
endif()
if(NOT dicelab_has_lua)
    unset(DICELAB_LUA_LINKS CACHE)
    message(FATAL_ERROR "dicelab needs Lua 5.4, and works with no other version, not even 5.5. CMake found the headers "
                        "in '${LUA_INCLUDE_DIR}' (version '${LUA_VERSION_STRING}') and the library '${LUA_LIBRARY}'. "
                        "Install liblua5.4-dev, or lua=5.4 with conda, and use a new build folder; or set "
                        "LUA_INCLUDE_DIR and LUA_LIBRARY.")
endif()
if(NOT TARGET dicelab_lua)
    add_library(dicelab_lua INTERFACE IMPORTED GLOBAL)
    target_include_directories(dicelab_lua INTERFACE ${LUA_INCLUDE_DIR})
    target_link_libraries(dicelab_lua INTERFACE ${LUA_LIBRARIES})
endif()
