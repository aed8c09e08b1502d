#pragma once

#include "troupe/assets/asset_server.hpp"

#include <stdexcept>
#include <string>
#include <vector>

namespace troupe::testing {

struct Text {
    std::string content;
};

/// Loads `.txt` files of up to 32 bytes. It refuses the text `bad`, and throws on the text `throw`.
class TextLoader final : public AssetLoader<Text> {
public:
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"txt"}; }
    [[nodiscard]] FileSizeLimit size_limit() const override { return {32, "text_bytes"}; }

    std::expected<Text, Diagnostic> load(const std::string& path, std::string bytes) override {
        loaded.push_back(path);
        if (bytes == "throw") throw std::runtime_error{"thrown"};
        if (bytes == "bad") return std::unexpected{Diagnostic{.code = "BadText", .file = path}};
        return Text{std::move(bytes)};
    }

    std::vector<std::string> loaded;
};

/// The text of an asset, or the code of its error.
inline std::string state_of(const AssetHandle<Text>& handle) {
    return handle ? handle->content : handle.error()->code;
}

} // namespace troupe::testing
