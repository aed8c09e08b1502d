#pragma once

#include "troupe/script/command_queue.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/script/script_unit.hpp"
#include "troupe/script/transform_rows.hpp"
#include "troupe/world/handle.hpp"

#include <array>
#include <bitset>
#include <memory>
#include <span>

namespace troupe::script {

/// Up to `script_group_size` instances of one script in one slot. An instance keeps its row for life.
class InstanceGroup {
public:
    template <class T>
    using PerRow = std::array<T, script_group_size>;

    struct Identities {
        PerRow<Entity> entities;
        PerRow<std::int64_t> numbers;
    };

    InstanceGroup(ScriptUnit& script, std::uint32_t slot) : script_(&script), slot_(slot) {}

    [[nodiscard]] ScriptUnit& script() const { return *script_; }
    [[nodiscard]] std::uint32_t slot() const { return slot_; }
    [[nodiscard]] bool is_full() const { return size_ == script_group_size; }
    /// Up to the last row that has been used; `Handle::Null` marks a hole.
    [[nodiscard]] std::span<const Handle> handles() const { return {handles_.data(), extent_}; }

    /// Takes the first free row, for a disabled instance.
    std::size_t add(Handle handle);
    void remove(std::size_t row);
    void set_enabled(std::size_t row, bool enabled);

    /// Enabled, started and not paused.
    [[nodiscard]] const GroupRows& running() const { return running_; }
    [[nodiscard]] std::size_t running_count() const { return running_count_; }
    [[nodiscard]] bool is_started(std::size_t row) const { return started_[row]; }
    [[nodiscard]] bool has_waiting() const { return (enabled_ & ~started_).any(); }
    /// Marks the enabled rows that have not started as running, and returns them.
    GroupRows start_waiting();
    /// Forgets all variables and errors, so that every row starts afresh.
    void restart();

    void pause(std::size_t row, SharedError error);
    [[nodiscard]] const ScriptError* error(std::size_t row) const { return errors_ ? (*errors_)[row].get() : nullptr; }

    /// Null until a row starts.
    [[nodiscard]] ScriptGroup* variables() const { return variables_.get(); }
    ScriptGroup& assure_variables();

    [[nodiscard]] std::shared_ptr<const Caller> caller(std::size_t row, ScriptHook hook, const Scene& scene) const;
    /// Kept only for groups whose lanes ask, since looking them up costs more than a simple update.
    [[nodiscard]] const Identities& identities(const Scene& scene);

    TransformMemo transforms;

private:
    void refresh(std::size_t row);

    // What every frame reads comes first.
    std::uint8_t size_ = 0;
    std::uint8_t extent_ = 0;
    std::uint8_t running_count_ = 0;
    std::unique_ptr<ScriptGroup> variables_;
    ScriptUnit* script_;
    GroupRows running_{};
    PerRow<Handle> handles_{};

    std::uint32_t slot_;
    std::bitset<script_group_size> enabled_;
    std::bitset<script_group_size> started_;
    std::unique_ptr<PerRow<SharedError>> errors_;
    std::unique_ptr<Identities> identities_;
};

} // namespace troupe::script
