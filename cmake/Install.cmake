include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/paverify)
install(TARGETS paverify)
install(TARGETS paverify_shared paverify_static EXPORT paverify)
install(DIRECTORY include/paverify TYPE INCLUDE)
install(EXPORT paverify NAMESPACE paverify:: FILE paverify-config.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(paverify-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/paverify-config-version.cmake DESTINATION ${package_folder})

# The pkg-config file finds its prefix from its own place, so an installation can be moved.
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(cmake/paverify.pc.in paverify.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/paverify.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES docs/paverify.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md CITATION.cff TYPE DOC)
install(DIRECTORY docs proofs-notes examples TYPE DOC PATTERN __pycache__ EXCLUDE)
# For reading: the docs link to these, and the built-in claims name them as their source.
install(DIRECTORY verify/models verify/claims verify/facts verify/laws
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/verify)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The paverify maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Judges claims by exact algebra, interval arithmetic and simulation.
This package holds the command, the C library and its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libmpfr-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS z3)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libflint-dev, libflint-arb-dev, libmpfi-dev, libcsv-dev, zlib1g-dev, libglib2.0-dev")
include(CPack)
