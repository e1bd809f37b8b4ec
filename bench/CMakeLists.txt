pkg_check_modules(IGRAPH REQUIRED IMPORTED_TARGET igraph)

# Each C file is one program, bench_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE pav_command PkgConfig::IGRAPH)
endforeach()
