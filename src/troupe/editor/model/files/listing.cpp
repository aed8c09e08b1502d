#include "troupe/editor/model/files/listing.hpp"

#include "troupe/assets/export_marker.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/assets/uid.hpp"

#include <algorithm>
#include <utility>

namespace troupe::editor::model {
namespace {

constexpr std::chrono::milliseconds listing_slice{2};
/// Between passes: this many seconds, or this many times what the last pass took.
constexpr double least_listing_rest = 0.25;
constexpr double listing_rest_per_cost = 30;

} // namespace

Listing::Listing(std::filesystem::path root, std::size_t most_entries)
    : root_(std::move(root)), most_entries_(most_entries) {
    refresh();
}

void Listing::refresh() {
    const Clock::time_point start = Clock::now();
    pass_ = {};
    while (read_entry()) {
    }
    pass_.cost = Clock::now() - start;
    finish_pass();
}

void Listing::follow(double dt) {
    rest_ -= dt;
    if (rest_ > 0) return;
    const Clock::time_point start = Clock::now();
    bool has_more = true;
    while (has_more && Clock::now() - start < listing_slice) has_more = read_entry();
    pass_.cost += Clock::now() - start;
    if (!has_more) finish_pass();
}

bool Listing::read_entry() {
    std::error_code error;
    if (pass_.entry == std::filesystem::directory_iterator{}) {
        if (pass_.unlisted.empty()) return false;
        pass_.folder = std::move(pass_.unlisted.front());
        pass_.unlisted.pop_front();
        pass_.entry = {root_ / pass_.folder, error};
        return true;
    }
    if (++pass_.entries > most_entries_) return false;
    std::string path = join_path(pass_.folder, pass_.entry->path().filename().string());
    if (!is_scratch(path) && !is_meta(path)) {
        if (pass_.entry->is_regular_file(error)) {
            const bool has_meta = std::filesystem::exists(root_ / meta_file_of(root_, path), error);
            pass_.found.assets.push_back(
                {.uid = has_meta ? read_uid(root_, path) : "", .path = path, .kind = kind_of(path)});
        } else if (pass_.entry->is_directory(error) && !pass_.entry->is_symlink(error) &&
                   !is_export_folder(pass_.entry->path())) {
            pass_.found.folders.push_back(path);
            pass_.unlisted.push_back(std::move(path));
        }
    }
    pass_.entry.increment(error);
    if (error) pass_.entry = {};
    return true;
}

void Listing::finish_pass() {
    Pass pass = std::exchange(pass_, {});
    rest_ = std::max(least_listing_rest, listing_rest_per_cost * std::chrono::duration<double>{pass.cost}.count());
    is_cut_short_ = pass.entries > most_entries_;
    std::ranges::sort(pass.found.assets, {}, &AssetRecord::path);
    std::ranges::sort(pass.found.folders);
    if (pass.found == shown_) return;
    shown_ = std::move(pass.found);
    ++revision_;
}

} // namespace troupe::editor::model
