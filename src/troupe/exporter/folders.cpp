#include "troupe/exporter/folders.hpp"

#include "troupe/exporter/step.hpp"

#include <algorithm>

#include <unistd.h>

namespace troupe::exporter {

std::expected<std::vector<std::string>, Diagnostic> files_below(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry{folder, error}, end; entry != end;
         entry.increment(error)) {
        if (!is_directory(entry->symlink_status(error))) files.push_back(entry->path().lexically_relative(folder));
    }
    if (error) return cannot("read", folder, error.message());
    std::ranges::sort(files);
    return files;
}

void remove_empty_folders(std::filesystem::path folder, const std::filesystem::path& limit) {
    while (folder != limit && rmdir(folder.c_str()) == 0) folder = folder.parent_path();
}

} // namespace troupe::exporter
