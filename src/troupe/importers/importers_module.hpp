#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Lets the `AssetServer` load model, image and sound files as `ModelData`, `ImageData` and `SoundData`.
/// It warns once of a `MeshRenderer.mesh` that does not load.
/// Each model is read in a short-lived child process, so that a damaged file cannot crash the game.
class ImportersModule final : public Module {
public:
    static constexpr std::string_view module_name = "importers";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
