#include "troupe/objects/js/meter.hpp"

#include "troupe/base/derived_limits.hpp"

#include <algorithm>
#include <ctime>
#include <format>

namespace troupe::js {
namespace {

/// QuickJS interrupts once in 10,000 calls and jumps, and a turn of a loop with a test in it makes three.
constexpr std::uint64_t operations_per_tick = 3'333;
constexpr std::uint64_t bytes_per_operation = 256;
constexpr std::uint64_t endless = 1ULL << 60U;

/// QuickJS recovers best from the refusal of a large block. Small ones are granted for a while after a breach, until
/// the next interrupt ends the call.
constexpr std::size_t large_block = 16U << 10U;
constexpr std::int64_t grace_bytes = 32LL << 20U;
/// Its own tables are single blocks too.
constexpr std::uint64_t least_value_limit = 1ULL << 20U;

double processor_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) * 1e-9);
}

} // namespace

void Meter::begin_call() {
    is_enforcing_ = true;
    breach_ = Breach::None;
    // The first tick can come at once.
    budget_ = static_cast<std::int64_t>(std::min(limits_->operations, endless) + operations_per_tick);
    // A call that finds the heap nearly full is not the one to blame, unless it takes a great deal itself.
    const std::int64_t limit = heap_limit();
    ceiling_ = std::max(limit, used() + (limit / 8));
    first_look_.reset();
}

bool Meter::stop(Breach breach) {
    if (breach_ == Breach::None) breach_ = breach;
    return false;
}

bool Meter::charge(std::uint64_t operations) {
    if (!is_enforcing_) return true;
    if (breach_ != Breach::None) return false;
    budget_ -= static_cast<std::int64_t>(std::min(operations, endless));
    return budget_ >= 0 || stop(Breach::Operations);
}

bool Meter::look_at_clock() {
    if (!is_enforcing_) return true;
    const double now = processor_seconds();
    if (!first_look_) first_look_ = now;
    return now - *first_look_ <= seconds_per_call(*limits_) || stop(Breach::ProcessorTime);
}

bool Meter::tick() {
    return charge(operations_per_tick) && look_at_clock();
}

bool Meter::allow_visit(double items) {
    constexpr double few = 2'048;
    if (!is_enforcing_ || !(items > few)) return true;
    // A sparse array takes no memory, however long it says it is.
    if (items > static_cast<double>(value_limit())) return stop(Breach::ValueSize);
    return breach_ == Breach::None && look_at_clock();
}

bool Meter::admits(std::size_t size, std::size_t growth) {
    if (!is_enforcing_) return true;
    if (size > value_limit()) return stop(Breach::ValueSize);
    const std::int64_t excess = used() + static_cast<std::int64_t>(growth) - ceiling_;
    if (excess > 0) stop(Breach::Heap);
    if (growth < large_block) return excess < grace_bytes;
    return charge(growth / bytes_per_operation) && look_at_clock();
}

std::int64_t Meter::heap_limit() const {
    return static_cast<std::int64_t>(std::min(heap_bytes_for(*limits_, instances_), endless));
}

std::uint64_t Meter::value_limit() const {
    return std::clamp(limits_->value_bytes, least_value_limit, endless);
}

std::string Meter::code_of(Breach breach) {
    if (breach == Breach::ValueSize) return "ValueSizeLimit";
    return breach == Breach::Heap ? "HeapLimit" : "OperationLimit";
}

std::string Meter::message_of(Breach breach) const {
    const auto passed = [](std::string_view what, auto limit, std::string_view setting) {
        return std::format("{} passed the limit of {} (the setting `limits.{}`)", what, limit, setting);
    };
    switch (breach) {
    case Breach::ValueSize: return passed("the bytes of one string or array", value_limit(), "value_bytes");
    case Breach::Heap: return passed("the bytes that script objects hold", heap_limit(), "heap_bytes");
    case Breach::ProcessorTime:
        return passed("the processor time of one call", std::format("{:.1f} s", seconds_per_call(*limits_)),
                      "operations");
    default: return passed("the operations of one call", limits_->operations, "operations");
    }
}

} // namespace troupe::js
