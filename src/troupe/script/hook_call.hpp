#pragma once

#include "troupe/script/command_queue.hpp"
#include "troupe/script/failures.hpp"
#include "troupe/script/group_lanes.hpp"
#include "troupe/script/instance_group.hpp"
#include "troupe/script/pass.hpp"
#include "troupe/script/transform_rows.hpp"

#include <optional>

namespace troupe::script {

/// The hook call that a worker is making: what it may reach, and how to undo it.
class HookCall final : public WorldContext {
public:
    HookCall(Pass& pass, TransformRows& transforms, CommandQueue& queue, Failures& failures)
        : pass_(&pass), transforms_(&transforms), queue_(&queue), failures_(&failures) {}

    /// Before the calls that one group gets in a pass.
    void open(InstanceGroup& group) {
        group_ = &group;
        if (std::exchange(has_spawned_, false)) spawns_by_row_.fill(0);
    }
    /// After the calls of a task. Until then, other workers may not have heard of what they queued.
    void publish();
    /// With `lanes`, it only reads, on behalf of that lane, and needs no end.
    void begin(std::size_t row, const CallSite* site, GroupLanes* lanes = nullptr) {
        call_ = {.row = row, .site = site, .lanes = lanes};
    }
    /// Fails instead, and is false, if the transform has been left not finite.
    bool end();
    void fail(Diagnostic cause, bool passed_limit);
    /// As `GroupRun::suspend_call`, for a call of `hook`.
    bool suspend(ScriptHook hook, double seconds, std::int64_t token);
    void rehearse(FunctionRef<void()> work);
    [[nodiscard]] std::size_t row() const { return call_.row; }
    /// It is dead if the entity was gone before its `on_destroy` could run.
    [[nodiscard]] Handle handle() const { return group_->handles()[own_row()]; }
    /// Unlike `handle`, it lets one reading serve the whole group where the answer is no for all.
    [[nodiscard]] bool is_own(Handle other) const;

    [[nodiscard]] double dt() const override { return pass_->dt; }
    [[nodiscard]] double elapsed() const override { return pass_->elapsed; }
    [[nodiscard]] bool is_fixed_step() const override { return pass_->is_fixed_step; }
    void charge(std::uint64_t operations) const override { call_.site->charge(operations); }

    [[nodiscard]] Entity entity() const override;
    [[nodiscard]] std::uint64_t entity_index() const override;
    [[nodiscard]] Transform transform() const override;
    [[nodiscard]] Transform transform_as_found() const override {
        return call_.has_edited ? original_ : transforms_->read()[own_row()];
    }
    void set_translation(Vec3 translation) override { edit(is_finite(translation)).translation = translation; }
    void set_rotation(Quat rotation) override { edit(is_finite(rotation)).rotation = rotation; }
    void set_scale(Vec3 scale) override { edit(is_finite(scale)).scale = scale; }
    std::uint64_t random_bits() override;
    void seed_random(std::uint64_t seed) override;
    void start_timer(std::string_view name, double seconds, bool repeats) override;
    void stop_timer(std::string_view name) override;
    [[nodiscard]] std::vector<std::string> timers_finished() const override;
    void log(LogLevel level, std::string_view text) override;

    void queue(Command command, std::size_t held_bytes) override;
    void take(const PackedCommand& command, std::size_t held_bytes) override;
    Entity reserve_entity() override;
    void despawn_self() override;
    void send(std::optional<Who> target, std::string name, ScriptValue::Map args) override;
    [[nodiscard]] std::uint64_t pass_stamp() const override;

private:
    /// All that starts afresh with each call. It is plain data, since most calls never use it.
    struct Progress {
        std::size_t row = 0;
        const CallSite* site = nullptr;
        GroupLanes* lanes = nullptr;
        bool has_edited = false;
        bool is_leaving = false;
        bool is_rehearsal = false;
        bool has_queued = false;
        /// What its commands count for against the limit.
        std::uint64_t weight = 0;
        /// How much of that is in `Pass::hoarded`.
        std::uint64_t hoarded = 0;
        std::uint64_t spawns = 0;
    };

    [[nodiscard]] const App& app() const override { return pass_->app; }
    [[nodiscard]] const void* find_component(std::type_index type) const override;

    /// All that a `const` context tells of its own entity goes through this.
    [[nodiscard]] std::size_t own_row() const {
        if (call_.lanes != nullptr) call_.lanes->note_own_reading();
        return call_.row;
    }
    Transform& edit(bool finite);
    void undo();
    /// For the call's next line.
    const Origin& next_origin();

    Pass* pass_;
    TransformRows* transforms_;
    CommandQueue* queue_;
    Failures* failures_;
    InstanceGroup* group_ = nullptr;
    Progress call_;
    /// As the call found it, if `has_edited`.
    Transform original_;
    /// The first write that was not finite.
    std::optional<ScriptPlace> spoiled_at_;
    /// Has no caller until the call needs one. Its sequence never goes back, which orders the calls of one instance.
    Origin origin_;
    /// A crowd that fails alike shares one error.
    SharedError last_error_;
    /// What has yet to be added to `Pass::commands` and `Pass::spawns`. Threads that did so at every call would spend
    /// their time passing those back and forth.
    std::uint64_t unpublished_weight_ = 0;
    std::uint64_t unpublished_spawns_ = 0;
    bool has_spawned_ = false;
    /// In this pass.
    InstanceGroup::PerRow<std::uint32_t> spawns_by_row_{};
};

} // namespace troupe::script
