#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace troupe::detail {

/// A `std::shared_ptr<const T>` in one word, for the components that every member of a crowd has. Not for direct use.
template <class T>
class SharedConst {
public:
    SharedConst() = default;
    explicit SharedConst(T&& value) : box_(new Box{.value = std::move(value)}) {}
    SharedConst(const SharedConst& other) noexcept : box_(other.box_) {
        if (box_ != nullptr) box_->owners.fetch_add(1, std::memory_order_relaxed);
    }
    SharedConst(SharedConst&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
    SharedConst& operator=(SharedConst other) noexcept {
        std::swap(box_, other.box_);
        return *this;
    }
    ~SharedConst() {
        // The analyser cannot follow the count.
#ifndef __clang_analyzer__
        if (box_ != nullptr && box_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete box_;
#endif
    }

    [[nodiscard]] const T* get() const { return box_ != nullptr ? &box_->value : nullptr; }
    const T& operator*() const { return box_->value; }
    const T* operator->() const { return &box_->value; }
    explicit operator bool() const { return box_ != nullptr; }
    /// Whether both are copies of one.
    bool operator==(const SharedConst&) const = default;

private:
    struct Box {
        std::atomic<std::size_t> owners = 1;
        T value;
    };

    Box* box_ = nullptr;
};

} // namespace troupe::detail
