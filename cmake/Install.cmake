include(CMakePackageConfigHelpers)

install(TARGETS ludolab)
foreach(kernels IN LISTS LUDOLAB_KERNELS)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/kernels/${kernels}/ludolab"
    DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/ludolab/${kernels}")
endforeach()

set(manual "${PROJECT_BINARY_DIR}/ludolab.6")
add_custom_command(OUTPUT "${manual}" COMMAND ludolab --man > "${manual}" DEPENDS ludolab VERBATIM)
add_custom_target(ludolab_manual ALL DEPENDS "${manual}")
install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
install(FILES cli/completion.bash RENAME ludolab
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples experiments tiles TYPE DOC USE_SOURCE_PERMISSIONS)

# The public headers include internal ones of the other layers.
get_property(layers GLOBAL PROPERTY LUDOLAB_LAYERS)
set(header_folders ${layers})
list(REMOVE_ITEM header_folders cli cluster)
install(DIRECTORY ${header_folders}
  DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ludolab" FILES_MATCHING PATTERN "*.hpp")
install(FILES cli/cli.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ludolab/cli")

list(TRANSFORM layers PREPEND ludolab_)
set_target_properties(ludolab_abi PROPERTIES EXPORT_NAME abi)
install(TARGETS ludolab_abi ${layers} EXPORT ludolab
  ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/ludolab"
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ludolab")
install(EXPORT ludolab NAMESPACE ludolab:: FILE ludolabTargets.cmake DESTINATION "${package_folder}")
configure_package_config_file(cmake/ludolabConfig.cmake.in ludolabConfig.cmake
  INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file(ludolabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/Findlibedit.cmake cmake/Findlibzip.cmake cmake/Finduchardet.cmake
  cmake/Findutf8proc.cmake "${PROJECT_BINARY_DIR}/ludolabConfig.cmake"
  "${PROJECT_BINARY_DIR}/ludolabConfigVersion.cmake" DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ludolab project")
set(CPACK_PACKAGE_DESCRIPTION
  "Engine tournaments, solvers, tuning and studies of rules, and the C++ library behind them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(suggested openmpi-bin libedit-dev libfmt-dev libopenmpi-dev libsqlite3-dev libtomlplusplus-dev
  libuchardet-dev libutf8proc-dev libzip-dev)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
set(CPACK_STRIP_FILES ON)
if(LUDOLAB_NATIVE)
  set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/RefusePackage.cmake")
  file(WRITE "${CPACK_PROJECT_CONFIG_FILE}" "message(FATAL_ERROR
    \"This build runs only on this machine's processor. Package the preset 'package' instead.\")")
endif()
include(CPack)
