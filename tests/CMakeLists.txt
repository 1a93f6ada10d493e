find_package(Qt6 REQUIRED COMPONENTS Test)

# Tests are run far less often than they are compiled.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(trainyard_test_support STATIC ${support})
target_precompile_headers(trainyard_test_support PRIVATE ${CORE_HEADERS} ${WIDGET_HEADERS} <QProcess> <QTest>)
target_link_libraries(trainyard_test_support PUBLIC trainyard_desktop Qt6::Network Qt6::Test)
target_compile_definitions(trainyard_test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" CLI_PROGRAM="$<TARGET_FILE:trainyard-cli>")

# Each tst_*.cpp is one program.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS tst_*.cpp)
foreach(source IN LISTS tests)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE trainyard_test_support)
    target_precompile_headers(${name} REUSE_FROM trainyard_test_support)
    add_dependencies(${name} trainyard)
    # A session bus and a keyring of its own keep each test away from the developer's.
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/with-keyring $<TARGET_FILE:${name}>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endforeach()

add_test(NAME tst_every_screen_at_200_percent
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/with-keyring $<TARGET_FILE:tst_every_screen>)
set_tests_properties(tst_every_screen_at_200_percent PROPERTIES
    ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=2" TIMEOUT 600)

add_executable(fuzz_parsers EXCLUDE_FROM_ALL fuzz/fuzz_parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE trainyard_azure)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=thread")
    target_sources(trainyard_test_support INTERFACE tsan/qt_handovers.cpp)
endif()
