#include "troupe/vm/chunk.hpp"

#include "troupe/vm/program.hpp"

#include <algorithm>

namespace troupe::vm {

Chunk::Chunk(const Program& program, Allowance& allowance)
    : program_(&program), literals_(program.literals.get()), allowance_(&allowance), heap_(allowance) {}

Chunk::~Chunk() {
    for (Column& column : columns_) column.clear(heap_);
}

void Chunk::release(std::size_t row) {
    if (!is_started(row)) return;
    started_[row] = 0;
    --started_count_;
    for (Column& column : columns_) {
        if (started_count_ == 0) {
            column.clear(heap_);
        } else if (column.layout() == Layout::Boxed && !column.is_uniform()) {
            store(row, &column - columns_.data(), {});
        }
    }
    heap_.break_cycles(static_cast<std::uint32_t>(row));
}

void Chunk::store(std::size_t row, std::size_t global, Value value) {
    columns_[global].set(row, std::move(value), started_count_ == 1 && is_started(row), *literals_, heap_);
}

void Chunk::clear(std::size_t global) {
    if (global < columns_.size()) columns_[global].clear(heap_);
}

void Chunk::compact() {
    if (started_count_ == 0) return;
    const auto first = static_cast<std::size_t>(std::ranges::find(started_, 1) - started_.begin());
    for (Column& column : columns_) {
        if (column.is_uniform()) continue;
        Value common = column.get(first);
        bool agree = !common.is_counted();
        for (std::size_t row = first; agree && row < lane_count; ++row) {
            agree = !is_started(row) || column.get(row).is_identical(common);
        }
        if (!agree) continue;
        column.clear(heap_);
        column.set(first, std::move(common), true, *literals_, heap_);
    }
}

void Chunk::switch_to(const Program& program) {
    program_ = &program;
    if (!columns_.empty() || started_count_ != 0) columns_.resize(program.globals.size());
    lanes_ = other_lanes_ = {};
    hook_ = nullptr;
}

} // namespace troupe::vm
