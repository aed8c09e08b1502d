#include "troupe/assets/uid.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/assets/file_names.hpp"
#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"
#include "troupe/ron/parse.hpp"

#include <algorithm>

namespace troupe {
namespace {

constexpr std::size_t largest_meta_bytes = 1U << 20U;

std::optional<SourceFile> read_meta(const std::filesystem::path& root, const std::string& meta) {
    if (leads_outside(root, root / meta)) return std::nullopt;
    std::expected<std::string, FileError> text = read_file(root / meta, largest_meta_bytes);
    return text ? std::optional{SourceFile{meta, std::move(*text)}} : std::nullopt;
}

std::expected<std::string, Diagnostic> uid_in(const SourceFile& meta) {
    const std::expected<ron::Value, Diagnostic> root = ron::parse(meta);
    if (!root) return std::unexpected{root.error()};
    if (const ron::Value* version = root->find("version")) {
        const auto known = check_version(meta, without_some(*version), "`.meta`", format_version);
        if (!known) return std::unexpected{known.error()};
    }
    const ron::Value* uid = root->find("uid");
    return uid != nullptr ? as_uid(*uid).value_or("") : "";
}

/// Other engines keep `.meta` files too, in other formats. This reads past the zeros of UTF-16.
bool is_meant_for_us(const SourceFile& meta) {
    std::string text{meta.text()};
    std::erase(text, '\0');
    return text.contains('(') && text.contains("uid") && !text.contains("guid:");
}

} // namespace

std::optional<std::string> as_uid(const ron::Value& value) {
    if (const std::optional<std::uint64_t> number = value.as_unsigned()) return std::to_string(*number);
    return value.as_string().transform([](std::string_view text) { return std::string{text}; });
}

bool is_meta(std::string_view path) {
    return extension_of(path) == "meta";
}

std::string read_uid(const std::filesystem::path& root, std::string_view asset) {
    const std::optional<SourceFile> meta = read_meta(root, meta_file_of(root, asset));
    return meta ? uid_in(*meta).value_or("") : "";
}

Diagnostics find_meta_faults(const std::filesystem::path& root) {
    Diagnostics faults;
    const auto on_file = [&](const std::string& path) {
        const std::optional<SourceFile> meta = is_meta(path) ? read_meta(root, path) : std::nullopt;
        if (!meta || !is_meant_for_us(*meta)) return;
        if (auto uid = uid_in(*meta); !uid) faults.emplace_back(std::move(uid.error())).severity = Severity::Warning;
    };
    walk_tree(root, "", [](const std::string& /*folder*/) {}, on_file);
    std::ranges::sort(faults, {}, &Diagnostic::file);
    return faults;
}

} // namespace troupe
