add_folder_library(trainyard_ui)
target_precompile_headers(trainyard_ui PRIVATE ${WIDGET_HEADERS})
target_link_libraries(trainyard_ui PUBLIC trainyard_core Qt6::Widgets PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(trainyard_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(trainyard_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
