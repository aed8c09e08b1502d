#include "troupe/assets/uid.hpp"

#include "troupe/base/file.hpp"
#include "troupe/ron/parse.hpp"

namespace troupe {
namespace {

constexpr std::string_view meta_ending = ".meta";
constexpr std::size_t largest_meta_bytes = 1U << 20U;

} // namespace

std::optional<std::string> as_uid(const ron::Value& value) {
    if (const std::optional<std::uint64_t> number = value.as_unsigned()) return std::to_string(*number);
    return value.as_string().transform([](std::string_view text) { return std::string{text}; });
}

bool is_meta(std::string_view path) {
    return path.ends_with(meta_ending);
}

std::string read_uid(const std::filesystem::path& root, std::string_view asset) {
    const std::string meta = (root / asset).string().append(meta_ending);
    if (leads_outside(root, meta)) return {};
    std::expected<std::string, FileError> text = read_file(meta, largest_meta_bytes);
    if (!text) return {};
    const std::expected<ron::Value, Diagnostic> value = ron::parse(SourceFile{meta, std::move(*text)});
    const ron::Value* uid = value ? value->find("uid") : nullptr;
    return uid != nullptr ? as_uid(*uid).value_or("") : "";
}

} // namespace troupe
