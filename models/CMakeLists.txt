add_folder_library(trainyard_models)
target_link_libraries(trainyard_models PUBLIC Qt6::Core PRIVATE OpenSSL::Crypto PkgConfig::Yaml PkgConfig::Pcre2)
