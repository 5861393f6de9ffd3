cmake_minimum_required(VERSION 3.25)
project(connect_four LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(LUDOLAB_URL "" CACHE STRING "A git URL to build ludolab from, if it is not installed")
set(LUDOLAB_TAG main CACHE STRING "Its branch, tag or commit")
if(LUDOLAB_URL)
  include(FetchContent)
  FetchContent_Declare(ludolab GIT_REPOSITORY "${LUDOLAB_URL}" GIT_TAG "${LUDOLAB_TAG}")
  FetchContent_MakeAvailable(ludolab)
elseif(NOT TARGET ludolab::ludolab)
  find_package(ludolab 0.1 REQUIRED)
endif()

add_executable(connect-four main.cpp)
target_link_libraries(connect-four PRIVATE ludolab::ludolab)
