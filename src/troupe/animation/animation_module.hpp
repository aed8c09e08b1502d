#pragma once

#include "troupe/world/app.hpp"

namespace troupe {

/// Plays each `Animator` (animator.hpp) and the tweens, after the scripts' updates, and gives scripts the extension
/// "animation". C++ drives it with the same actions, through `App::dispatch`. It adds `ScriptModule` if that is absent.
class AnimationModule final : public Module {
public:
    static constexpr std::string_view module_name = "animation";

    [[nodiscard]] std::string_view name() const override { return module_name; }
    void build(App& app) override;
};

} // namespace troupe
