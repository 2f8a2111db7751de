include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/reprise")
install(TARGETS ${reprise_libraries} reprise_strict_fp EXPORT reprise_targets)
if(TARGET reprise)
  install(TARGETS reprise)
endif()
install(PROGRAMS fuzz/reprise-fuzz TYPE BIN)
include(cmake/PublicHeaders.cmake)
_reprise_install_headers()
install(EXPORT reprise_targets NAMESPACE reprise:: FILE reprise-targets.cmake
        DESTINATION "${package_folder}")
write_basic_package_version_file(reprise-config-version.cmake COMPATIBILITY SameMinorVersion
                                 ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/reprise-config-version.cmake" DESTINATION "${package_folder}")
# What users call, whether they find the package or add the source.
install(DIRECTORY cmake/package/ DESTINATION "${package_folder}")

# A build that cannot link these libraries, such as a cross build, compiles its own.
include(cmake/package/Abi.cmake)
file(CONFIGURE OUTPUT reprise-abi.cmake CONTENT [[
set(reprise_installed_abi "@reprise_abi@")
set(reprise_installed_gcc_runtime "@reprise_gcc_runtime@")
]] @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/reprise-abi.cmake" DESTINATION "${package_folder}")
# Its build takes every source that it finds, so none may be left from an earlier release.
install(CODE "set(sources \"${package_folder}/source\")")
install(CODE [[
  cmake_path(ABSOLUTE_PATH sources BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  file(REMOVE_RECURSE "$ENV{DESTDIR}${sources}")
]])
install(FILES CMakeLists.txt DESTINATION "${package_folder}/source")
install(DIRECTORY cmake core harness DESTINATION "${package_folder}/source" PATTERN examples EXCLUDE)
