#include "troupe/exporter/output_folder.hpp"

#include "troupe/assets/export_marker.hpp"
#include "troupe/base/file.hpp"
#include "troupe/exporter/folders.hpp"

#include <algorithm>
#include <cerrno>
#include <format>

#include <fcntl.h>
#include <sys/file.h>

namespace troupe::exporter {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_name = ".troupe-export-draft";

/// Of a link itself, and not of what it leads to.
fs::file_type type_at(const fs::path& path) {
    std::error_code unknown;
    return symlink_status(path, unknown).type();
}

/// The first part of `file` that is not a real folder in `root`: as a rule, all of it.
fs::path first_non_folder(const fs::path& root, const fs::path& file) {
    fs::path reached;
    for (const fs::path& part : file) {
        reached /= part;
        if (type_at(root / reached) != fs::file_type::directory) break;
    }
    return reached;
}

} // namespace

OutputFolder::OutputFolder(const fs::path& path) : shown_(path) {}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    if (has_draft_) remove_all(draft(), ignored);
    remove_empty_folders(path_, existing_);
}

fs::path OutputFolder::draft() const {
    return path_ / draft_name;
}

std::unexpected<Diagnostic> OutputFolder::refusal(std::string code, std::string_view cause, std::string hint) const {
    std::unexpected<Diagnostic> failure = cannot("export to", shown_, cause);
    failure.error().code = std::move(code);
    failure.error().hint = std::move(hint);
    return failure;
}

Step OutputFolder::open(const fs::path& project_root) {
    std::error_code error;
    fs::path real = shown_.empty() ? shown_ : absolute(shown_, error);
    if (real.empty()) return refusal("ExportFailed", "that names no folder");
    real = weakly_canonical(real, error);
    if (error) return refusal("ExportFailed", error.message());
    existing_ = path_ = real.has_filename() ? real : real.parent_path();
    while (type_at(existing_) == fs::file_type::not_found) existing_ = existing_.parent_path();
    if (existing_ == path_ && !is_directory(path_, error)) return refusal("NotAnExport", "it is not a folder");
    if (existing_ == path_ && !leads_outside(path_, project_root)) {
        return refusal("NotAnExport", "it holds the project", "choose a new or empty folder");
    }
    create_directories(path_, error);
    if (error) return refusal("ExportFailed", error.message());
    return lock().and_then([this] { return claim(); });
}

Step OutputFolder::lock() {
    lock_ = Descriptor{::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!lock_) return refusal("ExportFailed", std::generic_category().message(errno));
    // Any other failure is of a file system that has no locks.
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return {};
    existing_ = path_;
    return refusal("ExportFailed", "another export is writing there");
}

Step OutputFolder::claim() {
    std::error_code error;
    if (type_at(path_ / export_marker_name) != fs::file_type::not_found) {
        std::expected<Manifest, Diagnostic> earlier = read_manifest(path_);
        if (!earlier) return std::unexpected{earlier.error()};
        earlier_ = std::move(*earlier);
    } else {
        for (fs::directory_iterator entry{path_, error}, end; entry != end; entry.increment(error)) {
            if (entry->path() == draft()) continue;
            return refusal("NotAnExport", "it has files in it, and is not an earlier export",
                           "choose a new or empty folder");
        }
    }
    // An export that was killed leaves its draft.
    if (!error) remove_all(draft(), error);
    if (!error) has_draft_ = create_directory(draft(), error);
    return error ? refusal("ExportFailed", error.message()) : Step{};
}

Step OutputFolder::check_room_for(const std::string& file) const {
    const fs::path reached = first_non_folder(path_, file);
    std::vector<std::string> in_the_way;
    if (const fs::file_type type = type_at(path_ / reached); type == fs::file_type::directory) {
        const auto inside = files_below(path_ / reached);
        if (!inside) return std::unexpected{inside.error()};
        for (const std::string& path : *inside) in_the_way.push_back(reached / path);
    } else if (type != fs::file_type::not_found) {
        in_the_way.push_back(reached);
    }
    for (const std::string& path : in_the_way) {
        if (earlier_.contains(path)) continue;
        return refusal("NotAnExport", std::format("`{}` is in the way, and no export made it", path),
                       "move it elsewhere");
    }
    return {};
}

Step OutputFolder::remove_stale(const std::string& file) const {
    // A user may have put a folder in its place, or a link in place of its folder.
    if (first_non_folder(path_, file) != file || type_at(path_ / file) == fs::file_type::directory) return {};
    std::error_code error;
    remove(path_ / file, error);
    remove_empty_folders((path_ / file).parent_path(), path_);
    return error ? cannot("remove", shown_ / file, error.message()) : Step{};
}

Step OutputFolder::move_in(const std::string& file) const {
    const fs::path place = path_ / file;
    std::error_code error;
    // It can hold only empty folders by now.
    if (type_at(place) == fs::file_type::directory) remove_all(place, error);
    if (!error) create_directories(place.parent_path(), error);
    if (!error) rename(draft() / file, place, error);
    return error ? cannot("write", shown_ / file, error.message()) : Step{};
}

std::expected<OutputFolder::Totals, Diagnostic> OutputFolder::commit() {
    const auto files = files_below(draft());
    if (!files) return std::unexpected{files.error()};
    Totals totals{.files = files->size()};
    Step step;
    for (const std::string& file : *files) {
        if (step) step = check_room_for(file);
        std::error_code unknown;
        if (const std::uintmax_t bytes = file_size(draft() / file, unknown); !unknown) totals.bytes += bytes;
    }

    // If it is killed from here on, the next export knows every file of both.
    const Manifest current{files->begin(), files->end()};
    Manifest both = earlier_;
    both.insert_range(current);
    if (step) step = write_manifest(path_, both);
    for (const std::string& file : earlier_) {
        if (step && !current.contains(file)) step = remove_stale(file);
    }
    for (const std::string& file : current) {
        if (step) step = move_in(file);
    }
    if (step && both != current) step = write_manifest(path_, current);
    return step.transform([&] { return totals; });
}

} // namespace troupe::exporter
