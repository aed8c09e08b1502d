#include "troupe/exporter/shipped_files.hpp"

#include "troupe/assets/export_marker.hpp"
#include "troupe/assets/folder_links.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"
#include "troupe/checker/project_checker.hpp"
#include "troupe/test_api/test_functions.hpp"

#include <algorithm>
#include <format>

namespace troupe::exporter {
namespace {

namespace fs = std::filesystem;

bool is_for_tools(const std::string& path) {
    return is_scratch(path) || path == test_api::tests_folder || path == "AGENTS.md" ||
           checker::is_lua_definitions(path);
}

/// Unlike `walk_tree`, it says what it passes over.
class FileChooser {
public:
    FileChooser(const fs::path& root, Diagnostics& problems) : root_(root), problems_(problems) {}

    std::vector<std::string> choose() && {
        while (!unlisted_.empty()) {
            const Folder folder = std::move(unlisted_.back());
            unlisted_.pop_back();
            list(folder);
        }
        std::ranges::sort(files_);
        return std::move(files_);
    }

private:
    using Folder = UnlistedFolder;

    void list(const Folder& folder) {
        std::error_code error;
        for (fs::directory_iterator entry{root_ / folder.path, error}, end; entry != end; entry.increment(error)) {
            const std::string path = join_path(folder.path, entry->path().filename().string());
            if (!is_for_tools(path)) weigh(*entry, path, folder);
        }
        if (!error) return;
        problems_.push_back(
            {.code = "FileUnreadable", .message = "cannot read the folder: " + error.message(), .file = folder.path});
    }

    void weigh(const fs::directory_entry& entry, const std::string& path, const Folder& parent) {
        std::error_code unknown;
        const bool is_link = entry.is_symlink(unknown);
        if (is_link && leads_outside(root_, entry.path()))
            return leave_out(path, "a link that leads out of the project");
        if (entry.is_regular_file(unknown)) return files_.push_back(path);
        if (!entry.is_directory(unknown)) return leave_out(path, is_link ? "a link to no file" : "not a regular file");
        if (is_export_folder(entry.path())) return;
        const std::string_view fault = is_link ? fault_of_folder_link(root_, parent, entry.path()) : "";
        if (!fault.empty()) return leave_out(path, fault);
        unlisted_.push_back({path, is_link || parent.is_behind_link});
    }

    void leave_out(const std::string& path, std::string_view what) {
        problems_.push_back({.severity = Severity::Warning,
                             .code = "NotExported",
                             .message = std::format("not exported, since it is {}", what),
                             .file = path});
    }

    const fs::path& root_;
    Diagnostics& problems_;
    std::vector<Folder> unlisted_{Folder{}};
    std::vector<std::string> files_;
};

} // namespace

std::vector<std::string> choose_shipped_files(const fs::path& root, Diagnostics& problems) {
    return FileChooser{root, problems}.choose();
}

} // namespace troupe::exporter
