#pragma once

#include "troupe/vm/lanes/mask.hpp"
#include "troupe/vm/value.hpp"

#include <span>

namespace troupe::vm {

class Literals;

/// How a run of values is laid out, in a chunk's columns and in lane registers.
enum class Layout : std::uint8_t {
    Unit,
    Bool,
    Int,
    Float,
    /// All the x parts, then the y, then the z.
    Vec3,
    Entity,
    /// The addresses of interned strings.
    Literal,
    /// Whole values.
    Boxed,
};

/// The narrowest layout that holds `value`.
[[nodiscard]] Layout layout_of(const Value& value, const Literals& literals);

/// One variable, for each row of a chunk. It takes no room while every row agrees, is typed while their types agree,
/// and is boxed otherwise. Its storage is counted against the `Heap` that its methods are given.
class Column {
public:
    Column() = default;
    Column(Column&& other) noexcept;
    Column& operator=(Column&&) = delete;
    ~Column();

    [[nodiscard]] Layout layout() const { return layout_; }
    /// Whether every row holds the same value, so that there is no `storage`.
    [[nodiscard]] bool is_uniform() const { return storage_ == nullptr; }
    [[nodiscard]] std::span<std::byte> storage() const;

    [[nodiscard]] Value get(std::size_t row) const;
    /// `get`, but a boxed value is moved out, so that its holder can change it in place.
    [[nodiscard]] Value take(std::size_t row);
    /// `alone` says that no other row matters.
    void set(std::size_t row, Value value, bool alone, const Literals& literals, Heap& heap);

    /// Gives every row its own storage.
    void expand(Heap& heap);
    /// Unboxes it, if its writes may have brought the types of `rows` into agreement.
    void narrow(const Mask& rows, const Literals& literals, Heap& heap);
    void clear(Heap& heap);

private:
    void convert(Layout layout, const Mask* rows, Heap& heap);

    std::byte* storage_ = nullptr;
    Layout layout_ = Layout::Unit;
    bool may_narrow_ = false;
    /// Never counted.
    Value shared_;
};

} // namespace troupe::vm
