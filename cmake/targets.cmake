add_compile_options(-Wall -Wextra -Wshadow=local -Wno-missing-field-initializers)
add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH TRAINYARD_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# Lets ccache keep objects that were compiled against a precompiled header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)

set(CORE_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QFile> <QFileInfo> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QMap> <QRegularExpression> <QSet> <QStringList> <QTimer> <QUrl>
    <algorithm> <chrono> <functional> <memory> <mutex> <optional> <stop_token> <thread>)
set(WIDGET_HEADERS
    <QApplication> <QBoxLayout> <QComboBox> <QGridLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QPainter>
    <QPlainTextEdit> <QPushButton> <QStyledItemDelegate> <QTreeView>)

# A static library of every source at or below the current folder.
function(add_folder_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_precompile_headers(${name} PRIVATE ${CORE_HEADERS})
endfunction()

function(add_program name)
    add_executable(${name} main.cpp)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    install(TARGETS ${name})
endfunction()
