file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE trainyard_test_support)
add_dependencies(bench trainyard-cli)
