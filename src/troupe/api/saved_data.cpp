#include "troupe/api/saved_data.hpp"

#include "troupe/api/saved_file.hpp"
#include "troupe/base/file.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

namespace troupe {
namespace {

namespace fs = std::filesystem;

/// Enough for whatever the limit lets a game save, were every byte escaped. A span's offset has 32 bits.
std::size_t most_saved_bytes(const Limits& limits) {
    constexpr std::uint64_t growth = 8;
    constexpr std::uint64_t most = std::numeric_limits<std::uint32_t>::max() / growth;
    return growth * std::clamp(limits.value_bytes, Limits{}.value_bytes, most);
}

std::expected<ScriptValue::Map, Diagnostic> read_saved(const fs::path& file, const Limits& limits) {
    std::error_code error;
    if (!fs::exists(file, error) && !error) return {};
    std::expected<std::string, FileError> text = read_file(file, most_saved_bytes(limits));
    if (text) return api::parse_saved_file({file.string(), std::move(*text)});
    return std::unexpected{Diagnostic{.code = text.error().too_large ? "FileTooLarge" : "FileUnreadable",
                                      .message = "cannot read the saved data: " + text.error().message,
                                      .file = file.string()}};
}

} // namespace

std::expected<void, Diagnostic> SavedData::open(const fs::path& folder, const Limits& limits) {
    *this = {};
    std::expected<ScriptValue::Map, Diagnostic> saved = read_saved(folder / file_name, limits);
    if (!saved) {
        saved.error().notes.emplace_back(
            "the file is left as it is, and nothing is saved until it is mended or removed");
        return std::unexpected{std::move(saved.error())};
    }
    // A limit that was lowered since must not lose a player's data.
    constexpr Limits unlimited{.value_bytes = std::numeric_limits<std::uint64_t>::max()};
    for (auto& [key, value] : *saved) values_.set(key, std::move(value), unlimited).value();
    file_ = folder / file_name;
    return {};
}

std::expected<void, std::string> SavedData::set(std::string_view key, ScriptValue value, const Limits& limits) {
    const ScriptValue held = get(key);
    // The hash tells 0.0 from -0.0.
    if (held == value && held.hash() == value.hash() && !has_failed_) return {};
    if (api::nests_too_deeply_to_save(value)) {
        return std::unexpected{std::format("the value has more than {} levels", api::deepest_saved_value)};
    }
    return values_.set(key, std::move(value), limits).transform([this] { is_due_ = true; });
}

std::expected<void, Diagnostic> SavedData::flush() {
    if (!std::exchange(is_due_, false) || file_.empty()) return {};
    const std::expected<void, FileError> written = write_file(file_, api::saved_file_text(entries()));
    has_failed_ = !written;
    if (written) return {};
    return std::unexpected{Diagnostic{.phase = Phase::Runtime,
                                      .code = "FileUnwritable",
                                      .message = "cannot write the saved data: " + written.error().message,
                                      .file = file_.string()}};
}

} // namespace troupe
