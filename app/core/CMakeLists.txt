add_folder_library(trainyard_core)
target_link_libraries(trainyard_core PUBLIC trainyard_models)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/templates/*)
list(FILTER templates EXCLUDE REGEX "__pycache__")
qt_add_resources(trainyard_core templates PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${templates})
