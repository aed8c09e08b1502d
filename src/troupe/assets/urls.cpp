#include "troupe/assets/urls.hpp"

#include "troupe/assets/asset_database.hpp"

#include <algorithm>

namespace troupe {

bool has_scheme(std::string_view url) {
    const std::size_t colon = url.find(':');
    return colon != std::string_view::npos && colon > 1 &&
           std::ranges::all_of(url.substr(0, colon), [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

std::string path_of_url(const AssetDatabase& database, std::string_view url) {
    if (url.starts_with(project_scheme)) url.remove_prefix(project_scheme.size());
    if (has_scheme(url)) return std::string{url};
    if (const auto path = database.normalise(url)) return *path;
    // As on the web, a leading slash stands for the root of the project.
    url.remove_prefix(std::min(url.find_first_not_of('/'), url.size()));
    return database.normalise(url).value_or(std::string{url});
}

} // namespace troupe
