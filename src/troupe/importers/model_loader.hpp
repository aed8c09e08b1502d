#pragma once

#include "troupe/assets/asset_kinds.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/assets/model_data.hpp"

#include <utility>

namespace troupe::importers {

/// A model is loaded again when a buffer or texture that it names changes.
class ModelLoader final : public AssetLoader<ModelData> {
public:
    explicit ModelLoader(AssetServer server) : server_(std::move(server)) {}

    [[nodiscard]] std::vector<std::string> extensions() const override { return extensions_of(AssetKind::Model); }
    [[nodiscard]] std::expected<ModelData, Diagnostic> load(const std::string& path, std::string bytes) override;

private:
    AssetServer server_;
};

} // namespace troupe::importers
