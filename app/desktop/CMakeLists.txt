find_package(Qt6 REQUIRED COMPONENTS DBus)

add_folder_library(trainyard_desktop)
target_link_libraries(trainyard_desktop PUBLIC trainyard_ui trainyard_azure trainyard_local Qt6::DBus PRIVATE qt6keychain)

add_program(trainyard)
target_link_libraries(trainyard PRIVATE trainyard_desktop)
add_dependencies(trainyard trainyard-cli)
