#pragma once

#include "troupe/assets/asset_server.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/script/script.hpp"

namespace troupe {

/// Reads the files of one language. The `ScriptHost` gives the `AssetServer` one for each of its backends.
class ScriptLoader final : public AssetLoader<ScriptAsset> {
public:
    /// `limits` must outlive it.
    ScriptLoader(std::vector<std::string> extensions, const Limits& limits);

    [[nodiscard]] std::vector<std::string> extensions() const override { return extensions_; }
    [[nodiscard]] FileSizeLimit size_limit() const override;
    [[nodiscard]] std::expected<ScriptAsset, Diagnostic> load(const std::string& path, std::string bytes) override;

private:
    std::vector<std::string> extensions_;
    const Limits* limits_;
};

} // namespace troupe
