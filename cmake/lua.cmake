# Lua comes without a CMake package. The installed package of dicelab includes this file too.
find_package(Lua 5.4 REQUIRED)
if(NOT TARGET dicelab_lua)
    add_library(dicelab_lua INTERFACE IMPORTED GLOBAL)
    target_include_directories(dicelab_lua INTERFACE ${LUA_INCLUDE_DIR})
    target_link_libraries(dicelab_lua INTERFACE ${LUA_LIBRARIES})
endif()
