add_folder_library(trainyard_cli)
target_link_libraries(trainyard_cli PUBLIC trainyard_azure trainyard_local)

add_program(trainyard-cli)
target_link_libraries(trainyard-cli PRIVATE trainyard_cli)
