#include "troupe/assets/folder_links.hpp"

#include "troupe/base/file.hpp"

namespace troupe {

std::string_view fault_of_folder_link(const std::filesystem::path& root, const UnlistedFolder& parent,
                                      const std::filesystem::path& link) {
    if (leads_outside(root, link)) return "a link that leads out of the project";
    // Following either of these could go on for ever.
    if (parent.is_behind_link) return "a link to a folder, inside another";
    if (!leads_outside(link, root / parent.path)) return "a link to a folder that holds it";
    return {};
}

} // namespace troupe
