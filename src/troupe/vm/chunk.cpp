#include "troupe/vm/chunk.hpp"

#include "troupe/vm/program.hpp"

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
        } else {
            column.release(row);
        }
    }
    heap_.break_cycles(static_cast<std::uint32_t>(row));
}

void Chunk::clear(std::size_t global) {
    if (global < columns_.size()) columns_[global].clear(heap_);
}

void Chunk::compact() {
    if (started_count_ == 0) return;
    for (Column& column : columns_) column.compact(owner());
}

void Chunk::switch_to(const Program& program) {
    program_ = &program;
    if (!columns_.empty() || started_count_ != 0) columns_.resize(program.globals.size());
    lanes_ = other_lanes_ = {};
    hook_ = nullptr;
}

} // namespace troupe::vm
