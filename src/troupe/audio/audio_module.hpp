#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Adds the resource `Audio`, the component `AudioPlayer` and the script functions. Sound files need a loader, which
/// `ImportersModule` has, and nothing is heard until `Audio` is given an output.
class AudioModule final : public Module {
public:
    static constexpr std::string_view module_name = "audio";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
