cmake_minimum_required(VERSION 3.22)
project(careful CXX)

set(DICELAB_GIT "" CACHE STRING "A git URL from which to build dicelab; empty to use the installed one")
if(DICELAB_GIT)
    include(FetchContent)
    FetchContent_Declare(dicelab GIT_REPOSITORY ${DICELAB_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(dicelab)
else()
    find_package(dicelab 1 REQUIRED)
endif()

add_executable(numbers main.cpp)
target_link_libraries(numbers PRIVATE dicelab::api)

add_executable(careful careful.cpp)
target_link_libraries(careful PRIVATE dicelab::api)
