#pragma once

#include "troupe/script/command_queue.hpp"
#include "troupe/script/failures.hpp"
#include "troupe/script/instance_group.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/script/transform_rows.hpp"

#include <optional>

namespace troupe::script {

/// The hook call that a worker is making: what it may reach, and how to undo it.
class HookCall final : public CommandContext {
public:
    HookCall(Pass& pass, TransformRows& transforms, CommandQueue& queue, Failures& failures)
        : pass_(&pass), transforms_(&transforms), queue_(&queue), failures_(&failures) {}

    void begin(InstanceGroup& group, std::size_t row, ScriptHook hook, const CallLocator& locator) {
        call_ = {.group = &group, .row = row, .hook = hook, .locator = &locator};
    }
    /// Fails instead if the transform has been left not finite.
    void end();
    void fail(Diagnostic cause, bool passed_limit);

    [[nodiscard]] Entity entity() const override;
    [[nodiscard]] std::uint64_t entity_index() const override;
    [[nodiscard]] double dt() const override { return pass_->dt; }
    [[nodiscard]] double elapsed() const override { return pass_->elapsed; }
    [[nodiscard]] const Transform& transform() override { return transforms_->read()[call_.row]; }
    void set_translation(Vec3 translation) override { edit(is_finite(translation)).translation = translation; }
    void set_rotation(Quat rotation) override { edit(is_finite(rotation)).rotation = rotation; }
    void set_scale(Vec3 scale) override { edit(is_finite(scale)).scale = scale; }
    void log(LogLevel level, std::string_view text) override;
    [[nodiscard]] bool is_alive(const Who& who) const override;
    void queue(Command command, std::size_t held_bytes) override;
    Entity spawn(std::string name) override;
    void despawn_self() override;

private:
    /// All that starts afresh with each call. It is plain data, since most calls never use it.
    struct Progress {
        InstanceGroup* group = nullptr;
        std::size_t row = 0;
        ScriptHook hook = ScriptHook::TopLevel;
        const CallLocator* locator = nullptr;
        bool has_edited = false;
        bool is_leaving = false;
        std::size_t commands = 0;
        /// What its commands count for against the limit.
        std::uint64_t weight = 0;
        /// How much of that is in `Pass::hoarded`.
        std::uint64_t hoarded = 0;
        std::uint64_t spawns = 0;
    };

    [[nodiscard]] Handle handle() const { return call_.group->handles()[call_.row]; }
    Transform& edit(bool finite);
    /// For the call's next command or line.
    const Origin& next_origin();

    Pass* pass_;
    TransformRows* transforms_;
    CommandQueue* queue_;
    Failures* failures_;
    Progress call_;
    /// As the call found it, if `has_edited`.
    Transform original_;
    /// The first write that was not finite.
    std::optional<ScriptPlace> spoiled_at_;
    /// Has no caller until the call needs one.
    Origin origin_;
    /// A crowd that fails alike shares one error.
    SharedError last_error_;
};

} // namespace troupe::script
