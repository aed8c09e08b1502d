#pragma once

#include "troupe/world/app.hpp"

namespace troupe::player {

/// When `mouse_left` goes down over an entity, calls `on_interact` in that frame, with the active camera as `other`: in
/// the entity's scripts, or those of its nearest ancestor that has any. A locked cursor points at the centre. It reads
/// only the `Input`, so a click needs no window.
class ClickModule final : public Module {
public:
    [[nodiscard]] std::string_view name() const override { return "clicks"; }
    void build(App& app) override;
};

/// A scene with no camera is framed when it is first seen, and then holds still. A run with no window calls this after
/// each frame, so that its clicks meet what they would in one.
void settle_view(App& app);

} // namespace troupe::player
