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
        } else if (column.layout() == Layout::Boxed && !column.is_uniform()) {
            store(row, &column - columns_.data(), {});
        }
    }
    heap_.break_cycles(static_cast<std::uint32_t>(row));
}

void Chunk::store(std::size_t row, std::size_t global, Value value) {
    columns_[global].set(row, std::move(value), started_count_ == 1 && is_started(row), *literals_, heap_);
}

} // namespace troupe::vm
