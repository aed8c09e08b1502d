#pragma once

#include "troupe/assets/asset_database.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <expected>
#include <memory>
#include <string_view>

namespace troupe {

/// The newest version of the project, scene and prefab formats.
inline constexpr std::uint64_t format_version = 1;

/// A project, scene or prefab file.
struct Document {
    std::shared_ptr<const SourceFile> file;
    ron::Value root;
};

/// Takes any RON value.
[[nodiscard]] std::expected<Document, Diagnostic> parse_document(const AssetDatabase& database, std::string_view path,
                                                                 const Limits& limits);
/// Takes only a struct, of a version that we know.
[[nodiscard]] std::expected<Document, Diagnostic> read_document(const AssetDatabase& database, std::string_view path,
                                                                const Limits& limits);

/// Refuses what is not a struct of a version that we know.
[[nodiscard]] std::expected<void, Diagnostic> check_document(const SourceFile& file, const ron::Value& root);

/// Refuses a `version` that is not a whole number from 1 to `newest`. `format` is "scene" or the like.
[[nodiscard]] std::expected<void, Diagnostic> check_version(const SourceFile& file, const ron::Value& value,
                                                            std::string_view format, std::uint64_t newest);

/// `x`, for both `x` and `Some(x)`.
[[nodiscard]] ron::Value& without_some(ron::Value& value);
[[nodiscard]] const ron::Value& without_some(const ron::Value& value);

/// The field's value, without its `Some`. Null if it is absent or `None`.
[[nodiscard]] ron::Value* given_field(ron::Value& owner, std::string_view name);
[[nodiscard]] const ron::Value* given_field(const ron::Value& owner, std::string_view name);

/// A `BadValue` at `value`: "`name` must be a string, but is a list".
[[nodiscard]] Diagnostic wrong_kind(const SourceFile& file, const ron::Value& value, std::string_view subject,
                                    std::string_view expected);

/// Makes `problem` an error of loading at `span`, unless it has a line already.
[[nodiscard]] Diagnostic placed_at(Diagnostic problem, const SourceFile& file, Span span);

} // namespace troupe
