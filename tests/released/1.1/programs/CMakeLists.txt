cmake_minimum_required(VERSION 3.22)
project(released CXX)
find_package(dicelab 1 REQUIRED)

add_executable(main main.cpp)
target_link_libraries(main PRIVATE dicelab::api)
