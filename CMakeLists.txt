cmake_minimum_required(VERSION 3.25)
project(Trainyard VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTORCC ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Widgets Svg)
find_package(Qt6Keychain REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(Pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)

include(cmake/targets.cmake)

add_subdirectory(models)
add_subdirectory(app)
add_subdirectory(ui)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
    add_subdirectory(tools EXCLUDE_FROM_ALL)
endif()

add_subdirectory(packaging)
