pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC pav_command PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC $<$<BOOL:${PAV_SANITIZE}>:TEST_SANITIZED> PRIVATE
  TEST_COMMAND="$<TARGET_FILE:paverify>" TEST_ROOT="${PROJECT_SOURCE_DIR}")

# A folder is one program, and each of its *_test.c files is one suite and one CTest test.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  if(NOT TARGET test_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_dependencies(test_${folder} paverify)
  endif()
  string(REGEX REPLACE "_test\\.c$" "" name ${suite})
  get_filename_component(file ${name} NAME)
  add_test(NAME ${name} COMMAND test_${folder})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT CK_RUN_SUITE=${file} LABELS ${folder})
endforeach()

add_dependencies(test_outside paverify_shared)

find_program(PAV_CHROMIUM chromium)
if(NOT PAV_CHROMIUM)
  set_tests_properties(report/browser PROPERTIES DISABLED ON)
endif()

# outside/install builds this as a user would. The target only tells clang-tidy how to read it.
add_executable(example_referee EXCLUDE_FROM_ALL ../examples/project/referee.c)
target_link_libraries(example_referee PRIVATE paverify::static)
