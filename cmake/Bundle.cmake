# Builds the data files of verify/ into the library, so that it runs away from the checkout.
# Included, this file adds the rule; the rule runs it again as a script to write the C source.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE bundled CONFIGURE_DEPENDS
       verify/models/* verify/claims/* verify/accuracy/* verify/facts/* verify/laws/*)
  set(bundle_source ${PROJECT_BINARY_DIR}/bundle_data.c)
  add_custom_command(OUTPUT ${bundle_source}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${bundled}"
            -DOUTPUT=${bundle_source} -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${bundled} ${CMAKE_CURRENT_LIST_FILE} COMMENT "Bundling verify/" VERBATIM)
  return()
endif()

set(arrays "#include \"base/bundle.h\"\n")
set(table "")
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${ROOT} ${path})
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND table "{\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "${arrays}const pav_bundled_file pav_bundle[] = {\n${table}{0, 0}};\n")
