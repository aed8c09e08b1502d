#include "troupe/script/script_loader.hpp"

#include "troupe/assets/file_names.hpp"

namespace troupe {

ScriptLoader::ScriptLoader(std::vector<std::string> extensions, const Limits& limits)
    : extensions_(std::move(extensions)), limits_(&limits) {}

FileSizeLimit ScriptLoader::size_limit() const {
    return {.bytes = limits_->script_bytes, .setting = "script_bytes"};
}

std::expected<ScriptAsset, Diagnostic> ScriptLoader::load(const std::string& path, std::string bytes) {
    return ScriptAsset{.name = stem_of(path), .text = std::move(bytes)};
}

} // namespace troupe
