add_folder_library(trainyard_azure)
target_link_libraries(trainyard_azure PUBLIC trainyard_core PRIVATE Qt6::Network)
