#pragma once

#include "troupe/api/shared_values.hpp"
#include "troupe/base/diagnostic.hpp"

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// The values of `save_data`, which outlive the process: a resource. Until `open` gives it a folder it lives in memory.
/// Its limit is that of `SharedValues`.
class SavedData {
public:
    static constexpr std::string_view file_name = "saved.ron";

    /// Takes the values in the folder's file in place of its own, and writes there from now on. Neither need exist yet.
    /// A file that cannot be read is never written: the store is then empty, and stays in memory.
    [[nodiscard]] std::expected<void, Diagnostic> open(const std::filesystem::path& folder, const Limits& limits = {});

    /// Nil if there is none.
    [[nodiscard]] ScriptValue get(std::string_view key) const { return values_.get(key); }
    /// Nil removes the key.
    std::expected<void, std::string> set(std::string_view key, ScriptValue value, const Limits& limits = {});
    [[nodiscard]] const ScriptValue::Map& entries() const { return values_.entries(); }

    /// Replaces the file atomically, if a value has changed; after a failure, the next `set` makes it try again.
    /// `BaseApiModule` calls it in `Schedule::Last`.
    [[nodiscard]] std::expected<void, Diagnostic> flush();

private:
    SharedValues values_;
    /// Empty while it lives in memory.
    std::filesystem::path file_;
    bool is_due_ = false;
    bool has_failed_ = false;
};

} // namespace troupe
