#pragma once

#include "troupe/script/agenda.hpp"
#include "troupe/script/command_queue.hpp"
#include "troupe/script/mailroom.hpp"
#include "troupe/script/row_set.hpp"
#include "troupe/script/script_backend.hpp"
#include "troupe/script/script_unit.hpp"
#include "troupe/script/transform_rows.hpp"
#include "troupe/world/handle.hpp"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace troupe::script {

/// Up to `script_group_size` instances of one script in one slot. An instance keeps its row for life. What only some
/// scripts use is made when it is first needed.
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
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool is_full() const { return size_ == script_group_size; }
    /// Up to the last row that has been used; `Handle::Null` marks a hole.
    [[nodiscard]] std::span<const Handle> handles() const { return {handles_.data(), extent_}; }

    /// Takes the first free row, for a disabled instance.
    std::size_t add(Handle handle, const Scene& scene);
    void remove(std::size_t row);
    /// A hint that the row is about to be removed. It reads nothing.
    void prefetch(std::size_t row) const;
    /// `clock` is the pass's. A disabled instance's timers and waits stand still.
    void set_enabled(std::size_t row, bool enabled, double clock);
    /// The props of an instance that has started follow those that changed.
    void set_overrides(std::size_t row, const ScriptProps& overrides);
    [[nodiscard]] const ScriptProps* overrides(std::size_t row) const {
        return overrides_ && !(*overrides_)[row].empty() ? &(*overrides_)[row] : nullptr;
    }

    /// Enabled, started and not paused.
    [[nodiscard]] const GroupRows& running() const { return running_; }
    [[nodiscard]] std::size_t running_count() const { return running_count_; }
    [[nodiscard]] bool is_started(std::size_t row) const { return started_[row]; }
    /// The rows that are to be started or migrated.
    [[nodiscard]] RowSet waiting() const { return (enabled_ & ~started_) | migrating_; }
    /// Marks the enabled rows that have not started as running, and returns them.
    RowSet start_waiting(const App& app);
    /// Those of `rows` that are not paused have a state that a reload can keep.
    void note_started_well(RowSet rows);
    /// Those of `rows` that are running and have had no `init`, which they are about to get as part of their start.
    RowSet take_uninitialised(RowSet rows);
    /// Forgets all variables, timers and errors, so that every row starts afresh.
    void restart();
    /// Moves to a new version of the script. Rows that started well are to be migrated, and the rest start afresh.
    void keep(ScriptProgram& program);
    RowSet take_migrating() { return std::exchange(migrating_, {}); }

    /// Whether removing the row calls for its `on_destroy`.
    [[nodiscard]] bool has_farewell(std::size_t row) const;
    void set_leaving(std::size_t row) { leaving_.set(row); }
    [[nodiscard]] GroupRows leaving() const { return leaving_.rows(); }

    void pause(std::size_t row, SharedError error);
    [[nodiscard]] const ScriptError* error(std::size_t row) const { return errors_ ? (*errors_)[row].get() : nullptr; }

    /// Null until a row starts.
    [[nodiscard]] ScriptGroup* variables() const { return variables_.get(); }
    ScriptGroup& assure_variables();
    /// Null until a row starts a timer or waits.
    [[nodiscard]] Agenda* agenda() const { return agenda_.get(); }
    Agenda& assure_agenda();

    [[nodiscard]] bool has_random_streams() const { return random_streams_ != nullptr; }
    [[nodiscard]] PerRow<std::uint64_t>& random_streams(const App& app);
    void prefetch_random_streams() const;
    [[nodiscard]] std::uint64_t first_random_state(std::size_t row, const App& app) const;

    [[nodiscard]] std::shared_ptr<const Caller> caller(std::size_t row, const Scene& scene) const;
    /// Kept only for groups whose lanes ask, since looking them up costs more than a simple update.
    [[nodiscard]] const Identities& identities(const Scene& scene);

    TransformMemo transforms;
    /// It is in the roster's list of those that may have rows waiting.
    bool is_listed_as_waiting = false;
    /// In the order of their messages.
    std::vector<Letter> inbox;

private:
    void identify(std::size_t row, const Scene& scene);
    /// Leaves the row unstarted.
    void forget(std::size_t row);
    void refresh(std::size_t row);

    // What every frame reads comes first.
    std::uint8_t size_ = 0;
    std::uint8_t extent_ = 0;
    std::uint8_t running_count_ = 0;
    std::unique_ptr<ScriptGroup> variables_;
    std::unique_ptr<Agenda> agenda_;
    std::unique_ptr<PerRow<std::uint64_t>> random_streams_;
    ScriptUnit* script_;
    GroupRows running_{};
    PerRow<Handle> handles_{};

    std::uint32_t slot_;
    RowSet taken_;
    RowSet enabled_;
    RowSet started_;
    RowSet started_well_;
    RowSet initialised_;
    RowSet migrating_;
    RowSet leaving_;
    std::unique_ptr<PerRow<SharedError>> errors_;
    std::unique_ptr<PerRow<ScriptProps>> overrides_;
    std::unique_ptr<Identities> identities_;
};

} // namespace troupe::script
