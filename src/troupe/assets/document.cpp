#include "troupe/assets/document.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/assets/read_asset.hpp"
#include "troupe/ron/parse.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

namespace troupe {
namespace {

std::string_view format_of(std::string_view path) {
    if (is_project_file(path)) return "project";
    return kind_of(path) == AssetKind::Prefab ? "prefab" : "scene";
}

} // namespace

std::expected<void, Diagnostic> check_version(const SourceFile& file, const ron::Value& value, std::string_view format,
                                              std::uint64_t newest) {
    const std::uint64_t version = value.as_unsigned().value_or(0);
    if (version == 0) {
        return std::unexpected{
            file.error(value.span(), Phase::Load, "BadValue", "`version` must be a whole number, 1 or more")};
    }
    if (version <= newest) return {};
    std::string message = std::format("this {} file has version {}, and the newest that this Troupe reads is {}",
                                      format, version, newest);
    return std::unexpected{
        file.error(value.span(), Phase::Load, "NewerVersion", std::move(message), "open it with a newer Troupe")};
}

std::expected<Document, Diagnostic> parse_document(const AssetDatabase& database, std::string_view path,
                                                   const Limits& limits) {
    const std::expected<std::string, Diagnostic> name = database.normalise(path);
    if (!name) return std::unexpected{name.error()};
    // A span's offset has 32 bits.
    const auto most_bytes = std::min<std::uint64_t>(limits.scene_bytes, std::numeric_limits<std::uint32_t>::max());
    std::expected<std::string, Diagnostic> text = read_asset(database, *name, {most_bytes, "scene_bytes"});
    if (!text) return std::unexpected{std::move(text.error())};

    auto file = std::make_shared<const SourceFile>(*name, std::move(*text));
    std::expected<ron::Value, Diagnostic> root = ron::parse(*file, limits);
    if (!root) return std::unexpected{std::move(root.error())};
    return Document{std::move(file), std::move(*root)};
}

std::expected<Document, Diagnostic> read_document(const AssetDatabase& database, std::string_view path,
                                                  const Limits& limits) {
    std::expected<Document, Diagnostic> document = parse_document(database, path, limits);
    if (!document) return document;
    if (auto known = check_document(*document->file, document->root); !known) return std::unexpected{known.error()};
    return document;
}

std::expected<void, Diagnostic> check_document(const SourceFile& file, const ron::Value& root) {
    if (!root.is_struct()) {
        const std::string subject = std::format("a {} file", format_of(file.name()));
        return std::unexpected{wrong_kind(file, root, subject, "a struct, as in `(version: 1)`")};
    }
    const ron::Value* version = root.find("version");
    if (version == nullptr) return {};
    return check_version(file, without_some(*version), format_of(file.name()), format_version);
}

const ron::Value& without_some(const ron::Value& value) {
    return value.kind() == ron::Kind::Some ? value.items().front() : value;
}

ron::Value& without_some(ron::Value& value) {
    return value.kind() == ron::Kind::Some ? value.items().front() : value;
}

const ron::Value* given_field(const ron::Value& owner, std::string_view name) {
    const ron::Value* found = owner.find(name);
    return found == nullptr || found->kind() == ron::Kind::None ? nullptr : &without_some(*found);
}

ron::Value* given_field(ron::Value& owner, std::string_view name) {
    return given_field(std::as_const(owner), name) != nullptr ? &without_some(*owner.find(name)) : nullptr;
}

Diagnostic wrong_kind(const SourceFile& file, const ron::Value& value, std::string_view subject,
                      std::string_view expected) {
    return file.error(value.span(), Phase::Load, "BadValue",
                      std::format("{} must be {}, but is {}", subject, expected, ron::describe(value.kind())));
}

Diagnostic placed_at(Diagnostic problem, const SourceFile& file, Span span) {
    if (problem.line != 0) return problem;
    return file.error(span, Phase::Load, std::move(problem.code), std::move(problem.message), std::move(problem.hint));
}

} // namespace troupe
