include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dicelab)

install(TARGETS dicelab)
if(DICELAB_MPI)
    # A package of its own, so that dicelab does not depend on MPI.
    install(TARGETS dicelab-mpi COMPONENT mpi)
endif()
install(PROGRAMS scripts/plot TYPE BIN RENAME dicelab-plot)
# The plotter is a part of the Python package that works without the compiled module.
set(python_dir lib/python3/dist-packages)
install(DIRECTORY python/dicelab DESTINATION ${python_dir} PATTERN __pycache__ EXCLUDE)
if(DICELAB_MODULE)
    install(TARGETS dicelab_module DESTINATION ${python_dir}/dicelab)
endif()
install(FILES scripts/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME dicelab)
install(FILES scripts/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _dicelab)
install(DIRECTORY docs TYPE DOC)
install(FILES CHANGELOG.md README.md TYPE DOC)

install(FILES strategies/outside/dicelab_plugin.h TYPE INCLUDE)

# The library is a package of its own, so that the program installs without development packages.
install(FILES api/include/dicelab/dicelab.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dicelab COMPONENT dev)
install(TARGETS dicelab_base dicelab_sim dicelab_strategies dicelab_analysis dicelab_api EXPORT dicelab COMPONENT dev)
install(EXPORT dicelab NAMESPACE dicelab:: FILE dicelab-targets.cmake DESTINATION ${package_dir} COMPONENT dev)
# A program that asks for release 1 follows a manual that still holds.
write_basic_package_version_file(dicelab-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/dicelab-config.cmake cmake/lua.cmake ${PROJECT_BINARY_DIR}/dicelab-config-version.cmake
        DESTINATION ${package_dir} COMPONENT dev)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The dicelab maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Plays millions of dice games between strategies and reports who wins, and how surely.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME dicelab)
set(python_package python3)
if(DICELAB_MODULE)
    math(EXPR next_python "${Python_VERSION_MINOR} + 1")
    set(python_package "python3 (>= 3.${Python_VERSION_MINOR}), python3 (<< 3.${next_python})")
endif()
# The shared libraries are found from the programs. These packages are for the plots.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS
    "${python_package}, python3-charset-normalizer, python3-jinja2, python3-matplotlib, python3-pandas")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libicu-dev, liblua5.4-dev, libtbb-dev")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "dicelab (= ${PROJECT_VERSION}), openmpi-bin")
include(CPack)
