#include "troupe/vm/lanes/lookahead.hpp"

#include "troupe/vm/chunk.hpp"

#include <algorithm>

namespace troupe::vm {

void Lookahead::begin(const LaneProgram& program, std::span<Column* const> columns, const Chunk* next,
                      std::span<const std::byte> host_memory) {
    std::size_t bytes = host_memory.size();
    for (const LaneProgram::Binding& binding : program.bindings) bytes += columns[binding.variable]->storage().size();
    // Branches skip about a third of the steps, and the start and the commit each give another turn.
    const std::size_t turns = ((program.commit - program.body) * 2 / 3) + 3;
    slice_ = ((bytes / stride / turns) + 1) * stride;
    at_ = end_ = 0;
    program_ = &program;
    next_ = next;
    stage_ = 0;
    host_rest_ = host_memory.subspan(host_memory.size() / 2);
    runs_.clear();
    runs_.push_back(host_memory.first(host_memory.size() / 2));
    if (next != nullptr) runs_.push_back(std::as_bytes(std::span{next->columns_}));
}

void Lookahead::fetch(std::size_t bytes) {
    for (;;) {
        const std::size_t taken = std::min<std::size_t>(bytes, end_ - at_);
        ask_for(taken);
        bytes -= taken;
        if (bytes == 0) return;
        if (runs_.empty() && !list_more()) return;
        at_ = std::bit_cast<std::uintptr_t>(runs_.back().data());
        end_ = at_ + ((runs_.back().size() + stride - 1) / stride * stride);
        runs_.pop_back();
    }
}

bool Lookahead::list_more() {
    if (++stage_ == 1) {
        runs_.push_back(host_rest_);
        found_.assign(program_->variables.size(), {});
    }
    if (next_ == nullptr) return !runs_.empty();
    // Each stage goes one record deeper.
    bool goes_on = false;
    for (std::size_t number = 0; number < found_.size(); ++number) {
        const LaneProgram::Variable& variable = program_->variables[number];
        std::span<const Column> siblings;
        if (variable.parent == LaneProgram::Variable::no_parent) {
            if (stage_ == 1) siblings = next_->columns_;
        } else if (const auto [parent, stage] = found_[variable.parent]; stage != 0 && stage + 1 == stage_) {
            siblings = parent->parts();
        }
        if (variable.index < siblings.size()) found_[number] = {&siblings[variable.index], stage_};
    }
    const auto list = [&](std::size_t number) {
        if (found_[number].second == stage_) runs_.push_back(found_[number].first->storage());
        return found_[number].second == stage_;
    };
    for (const LaneProgram::Binding& binding : program_->bindings) list(binding.variable);
    // Last in, so that they have arrived by the next stage.
    for (std::size_t number = 0; number < found_.size(); ++number) {
        if (program_->variables[number].layout == Layout::Record) goes_on = list(number) || goes_on;
    }
    if (!goes_on) next_ = nullptr;
    return !runs_.empty();
}

} // namespace troupe::vm
