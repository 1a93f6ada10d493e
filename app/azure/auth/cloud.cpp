#include "cloud.h"

#include "models/base/error.h"
#include "models/base/tr.h"

namespace trainyard::azure {

const Cloud &Cloud::named(const QString &name)
{
    static const Cloud clouds[]{
        {"AzureCloud", "https://login.microsoftonline.com", "https://management.azure.com", "https://ml.azure.com",
         "core.windows.net", "https://eastus.api.azureml.ms"},
        {"AzureUSGovernment", "https://login.microsoftonline.us", "https://management.usgovcloudapi.net",
         "https://ml.azure.us", "core.usgovcloudapi.net"},
        {"AzureChinaCloud", "https://login.chinacloudapi.cn", "https://management.chinacloudapi.cn",
         "https://ml.azure.cn", "core.chinacloudapi.cn"}};
    const Cloud *cloud = std::ranges::find(clouds, name, &Cloud::name);
    if (cloud == std::end(clouds))
        throw Error(Tr::tr("“%1” is not one of AzureCloud, AzureUSGovernment and AzureChinaCloud.").arg(name));
    return *cloud;
}

} // namespace trainyard::azure
