find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# Several of these have no pkg-config file, so all are found alike. Dependents come first.
set(library_dependencies)
set(dependency_includes)
set(names flint mpfi mpfr gmp csv z)
set(headers flint/flint.h mpfi.h mpfr.h gmp.h csv.h zlib.h)
foreach(name header IN ZIP_LISTS names headers)
  find_library(PAV_${name}_LIBRARY ${name} REQUIRED)
  find_path(PAV_${name}_INCLUDE ${header} REQUIRED)
  list(APPEND library_dependencies ${PAV_${name}_LIBRARY})
  list(APPEND dependency_includes ${PAV_${name}_INCLUDE})
endforeach()
list(APPEND library_dependencies ${GLIB_LINK_LIBRARIES} m)

find_path(PAV_RANDOM123_INCLUDE Random123/threefry.h REQUIRED)
list(APPEND dependency_includes ${PAV_RANDOM123_INCLUDE} ${GLIB_INCLUDE_DIRS})
