# Debian's package has no CMake file of its own.
find_path(uchardet_INCLUDE_DIR uchardet.h PATH_SUFFIXES uchardet)
find_library(uchardet_LIBRARY uchardet)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(uchardet REQUIRED_VARS uchardet_LIBRARY uchardet_INCLUDE_DIR)

if(uchardet_FOUND AND NOT TARGET uchardet::libuchardet)
  add_library(uchardet::libuchardet UNKNOWN IMPORTED)
  set_target_properties(uchardet::libuchardet PROPERTIES
    IMPORTED_LOCATION "${uchardet_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${uchardet_INCLUDE_DIR}")
endif()
