#pragma once

#include "troupe/editor/model/scene_edits.hpp"

#include <cstdint>
#include <ranges>
#include <utility>

namespace troupe::editor::model {

/// The steps of `SceneEdits`. A `Change` holds the state that one thing is not in, and flipping it swaps the two, so
/// one record serves both undo and redo.
template <class Change>
class Undoable : public SceneEdits {
public:
    void begin_step(std::string_view label) final {
        if (depth_++ == 0) open_.label = label;
    }
    void end_step() final {
        if (depth_ == 0) return;
        if (--depth_ == 0) close_step();
    }
    void cancel_step() final {
        depth_ = 0;
        settle(open_.changes);
        take_back(open_.changes);
        open_.changes.clear();
    }

    std::vector<Entity> undo() final {
        end_all_steps();
        if (!undo_label()) return {};
        undone_.push_back(std::move(done_.back()));
        done_.pop_back();
        return take_back(undone_.back().changes);
    }
    std::vector<Entity> redo() final {
        end_all_steps();
        if (!redo_label()) return {};
        done_.push_back(std::move(undone_.back()));
        undone_.pop_back();
        for (Change& change : done_.back().changes) flip(change);
        return after_flips(done_.back().changes);
    }

    [[nodiscard]] std::optional<std::string> undo_label() const final {
        if (!open_.changes.empty()) return open_.label;
        return done_.empty() || is_locked() ? std::nullopt : std::optional{done_.back().label};
    }
    [[nodiscard]] std::optional<std::string> redo_label() const final {
        if (!open_.changes.empty() || undone_.empty() || is_locked()) return std::nullopt;
        return undone_.back().label;
    }

    /// Makes a step of the edits so far. If one is open, the edits that follow form another of the same name.
    void close_step() {
        settle(open_.changes);
        if (open_.changes.empty()) return;
        undone_.clear();
        done_.push_back({open_.label, std::exchange(open_.changes, {}), ++last_state_});
    }

    void end_all_steps() {
        depth_ = 0;
        close_step();
    }

    /// Names the present point in the history. Nothing while an open step has edits.
    [[nodiscard]] std::optional<std::uint64_t> state() const {
        if (!open_.changes.empty()) return std::nullopt;
        return done_.empty() ? 0 : done_.back().state;
    }

protected:
    virtual void flip(Change& change) = 0;
    /// Gives the entities to select.
    virtual std::vector<Entity> after_flips(std::span<const Change> changes) = 0;
    /// Finishes the open step, and drops those of its changes that came to nothing.
    virtual void settle(std::vector<Change>& changes) = 0;
    [[nodiscard]] virtual bool is_locked() const { return false; }

    [[nodiscard]] bool is_in_step() const { return depth_ > 0; }
    [[nodiscard]] std::vector<Change>& open_changes() { return open_.changes; }

    void forget_history() {
        end_all_steps();
        done_.clear();
        undone_.clear();
    }

    template <class Visit>
    void each_closed_change(const Visit& visit) {
        for (std::vector<Step>* steps : {&done_, &undone_}) {
            for (Step& step : *steps) {
                for (Change& change : step.changes) visit(change);
            }
        }
    }

private:
    struct Step {
        std::string label;
        std::vector<Change> changes;
        std::uint64_t state = 0;
    };

    std::vector<Entity> take_back(std::vector<Change>& changes) {
        for (Change& change : changes | std::views::reverse) flip(change);
        return after_flips(changes);
    }

    std::vector<Step> done_;
    std::vector<Step> undone_;
    Step open_;
    std::size_t depth_ = 0;
    std::uint64_t last_state_ = 0;
};

} // namespace troupe::editor::model
