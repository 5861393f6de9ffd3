cmake_minimum_required(VERSION 3.25)
project(tournament_and_fit LANGUAGES CXX)

if(NOT TARGET ludolab::workflows)
  find_package(ludolab 0.1 REQUIRED)
endif()

add_executable(tournament-and-fit main.cpp)
target_link_libraries(tournament-and-fit PRIVATE ludolab::workflows)
