#include "troupe/vm/interpreter/stack.hpp"

#include <algorithm>
#include <cstdlib>

namespace troupe::vm {
namespace {

constexpr std::uint64_t deepest_setting = 1'000'000;
constexpr std::size_t base_registers = 1 << 20U;
constexpr std::size_t registers_per_call = 16;

template <class T>
T* allocate_zeroed(std::size_t count) {
    void* memory = std::calloc(count, sizeof(T));
    if (memory == nullptr) throw std::bad_alloc{};
    return static_cast<T*>(memory);
}

} // namespace

void Stack::Free::operator()(void* memory) const {
    std::free(memory);
}

Stack::Stack(const Limits& limits) : depth_(std::min(limits.call_depth, deepest_setting)) {
    const std::size_t registers = base_registers + (depth_ * registers_per_call);
    values_.reset(allocate_zeroed<Value>(registers + tested_together));
    values_end_ = values_.get() + registers;
    // The host's own call is not counted.
    frames_.reset(allocate_zeroed<Frame>(depth_ + 2));
    top_ = frames_.get();
    last_ = top_ + depth_ + 1;
}

void Stack::release(Value* begin, const Value* end) noexcept {
    clear_registers(begin, end);
}

void Stack::fail_depth() const {
    if (top_ == last_) fail_limit("CallDepthLimit", "the depth of calls", depth_, "call_depth");
    throw Fault{.kind = Fault::Kind::Limit, .code = "CallDepthLimit", .message = "these calls overflow the stack"};
}

} // namespace troupe::vm
