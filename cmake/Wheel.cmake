# What goes into the Python wheel, which scikit-build-core assembles. It adds the Python sources.
install(TARGETS python_core python_processor LIBRARY DESTINATION ludolab)
install(TARGETS ludolab RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}")
foreach(kernels IN LISTS LUDOLAB_KERNELS)
  set(folder "${PROJECT_BINARY_DIR}/kernels/${kernels}")
  install(PROGRAMS "${folder}/python/ludolab/$<TARGET_FILE_NAME:python_core>"
    DESTINATION "ludolab/${kernels}")
  install(PROGRAMS "${folder}/ludolab"
    DESTINATION "${SKBUILD_DATA_DIR}/${CMAKE_INSTALL_LIBEXECDIR}/ludolab/${kernels}")
endforeach()
