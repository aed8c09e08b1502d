#pragma once

#include "troupe/script/script_extension.hpp"

namespace troupe::animation {

class AnimationExtension final : public ScriptExtension {
public:
    [[nodiscard]] std::string_view name() const override { return "animation"; }
    void declare(ScriptApi& api) override;
};

} // namespace troupe::animation
