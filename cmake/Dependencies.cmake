find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED glib-2.0>=2.68)
find_path(PAV_RANDOM123_INCLUDE Random123/threefry.h REQUIRED)
set(dependency_includes ${PAV_RANDOM123_INCLUDE} ${GLIB_INCLUDE_DIRS})

# Several of these have no pkg-config file, so all are found alike.
set(names flint mpfi mpfr gmp csv z)
set(headers flint/flint.h mpfi.h mpfr.h gmp.h csv.h zlib.h)
foreach(name header IN ZIP_LISTS names headers)
  find_library(PAV_${name}_LIBRARY ${name} REQUIRED)
  find_path(PAV_${name}_INCLUDE ${header} REQUIRED)
  list(APPEND dependency_includes ${PAV_${name}_INCLUDE})
endforeach()

# FLINT 3 includes Arb. Beside FLINT 2 it is a library of its own, which Debian calls flint-arb.
if(NOT EXISTS ${PAV_flint_INCLUDE}/flint/arb.h)
  find_library(PAV_arb_LIBRARY NAMES flint-arb arb REQUIRED)
  find_path(PAV_arb_INCLUDE arb.h REQUIRED)
  list(APPEND dependency_includes ${PAV_arb_INCLUDE})
  get_filename_component(arb_name ${PAV_arb_LIBRARY} NAME_WE)
  string(REGEX REPLACE "^lib" "-l" arb_flag ${arb_name})
endif()

# The public headers use GMP and MPFR, and nothing else.
set(public_includes ${PAV_mpfr_INCLUDE} ${PAV_gmp_INCLUDE})
set(public_libraries ${PAV_mpfr_LIBRARY} ${PAV_gmp_LIBRARY})
set(private_libraries ${PAV_arb_LIBRARY} ${PAV_flint_LIBRARY} ${PAV_mpfi_LIBRARY} ${PAV_csv_LIBRARY}
                      ${PAV_z_LIBRARY} ${GLIB_LINK_LIBRARIES} m)
