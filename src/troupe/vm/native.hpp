#pragma once

#include "troupe/vm/lanes/mask.hpp"
#include "troupe/vm/value.hpp"

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace troupe::vm {

class Host;
class LaneCall;
class LaneHost;
class Machine;

class TypeSet {
public:
    constexpr TypeSet(Type type) : bits_(1U << static_cast<unsigned>(type)) {}
    [[nodiscard]] static constexpr TypeSet any() { return TypeSet{~0U}; }

    [[nodiscard]] constexpr bool has(Type type) const { return ((bits_ >> static_cast<unsigned>(type)) & 1U) != 0; }
    constexpr TypeSet operator|(TypeSet other) const { return TypeSet{bits_ | other.bits_}; }
    bool operator==(const TypeSet&) const = default;

private:
    explicit constexpr TypeSet(std::uint32_t bits) : bits_(bits) {}

    std::uint32_t bits_;
};

/// Read such an argument with `Value::to_float`.
inline constexpr TypeSet number_types = TypeSet{Type::Int} | Type::Float;

struct Parameter {
    std::string name;
    TypeSet types = TypeSet::any();
    /// Narrows `Type::Foreign` to one `ForeignData::type`, and gives its name for messages.
    const std::type_info* foreign = nullptr;
    std::string foreign_name;

    [[nodiscard]] bool accepts(const Value& value) const {
        return types.has(value.type()) && (foreign == nullptr || accepts_foreign(value));
    }
    [[nodiscard]] bool accepts_foreign(const Value& value) const;
};

using LaneKernel = void (*)(LaneCall&);
/// One kernel, compiled for each `InstructionSet`.
using LaneKernels = std::array<LaneKernel, 3>;

/// Answers a call that changes nothing for those of `rows` that it can do quickly, and clears them. The arguments are
/// the same in every row. The answers are `()` to begin with, and none may be a counted value.
using LaneShortcut = void (*)(LaneHost& host, std::span<const Value> arguments, Mask& rows, std::span<Value> answers);

/// As a parameter of a `LaneForm`: a value of whatever type, which is passed boxed.
inline constexpr Type any_lane_type = Type::Cell;

/// A native's work for a whole chunk at once; lanes/kernel.hpp makes these. It must give the bits that `run` gives.
struct LaneForm {
    /// Each of Bool, Int, Float, Vec3, Entity or `any_lane_type`. An Int that the native accepts is converted where
    /// this says Float.
    std::vector<Type> parameters;
    Type result = Type::Unit;
    LaneKernels kernels{};
    /// It sets its result from its arguments in every lane, active or not, and drops none.
    bool is_total = false;
    /// In place of kernels, for a native that has a `reading`.
    LaneShortcut shortcut = nullptr;
    /// For a declared function whose last parameter may be left out: the form without it, or null.
    std::shared_ptr<const LaneForm> shorter;
};

/// What a native does with its first argument, where that lets lanes take a shorter way.
enum class Role : std::uint8_t {
    None,
    /// Gives how many items, entries or code points it has; whether it has none; whether the second argument is one of
    /// an array's items, a map's keys or a range's Ints.
    Size,
    IsEmpty,
    Contains,
    /// Gives a map's keys, or its values, as an array in the byte order of the keys.
    Keys,
    Values,
    /// Gives a constant that depends on its type alone, unless that is a host's or a range.
    TypeName,
    /// Gives what a loop counts through, from it to just short of the second argument, by the third or by 1. A step
    /// that makes no change is an error.
    Counts,
    /// Only adds items at its end.
    Appends,
    /// Takes out one item, if it is there, and gives it. `RemovesAt` counts a negative index from the end.
    RemovesLast,
    RemovesFirst,
    RemovesAt,
};

struct Native;

/// One call of a native. The arguments have the declared types, and may be moved from, but for the first.
struct Call {
    Machine& machine;
    const Native& native;
    /// The caller's own variable: only a native that `mutates` may change it.
    Value* first;
    Value* rest;

    Value& operator[](std::size_t index) const { return index == 0 ? *first : rest[index - 1]; }
};

/// How lanes call a native that changes nothing, one lane at a time.
struct LaneReading {
    /// Gives what `Native::run` would for that row, and charges no less. `host` is the one that the lanes were given.
    Value (*run)(const Call& call, Host& host, std::size_t row) = nullptr;
    /// Whether all rows get the same result from the same arguments, so that one call may serve them.
    bool is_alike = false;
    /// Nothing if it varies.
    std::optional<Type> result;
};

/// A function written in C++. It reports errors by throwing a `Fault`; any other exception becomes `HostException`.
struct Native {
    std::string name;
    std::vector<Parameter> parameters;
    Value (*run)(const Call&) = nullptr;
    /// For `run` and the lane form to use. Threads share it.
    std::shared_ptr<const void> data;
    /// Touches nothing but its arguments and the heap, so lanes may call it, and call it again after dropping out.
    bool pure = false;
    /// May change its first argument.
    bool mutates = false;
    /// May call a script's function, which could reach the variable that is its first argument. It is given a
    /// private copy, which is stored back afterwards if it `mutates` and changed it.
    bool calls_back = false;
    /// It takes the name of one of the host's variables and a call that reads it. It gives a cell that starts with that
    /// value, and that stands for the variable until the run ends.
    bool is_variable_cell = false;
    Role role = Role::None;
    std::optional<LaneForm> lanes;
    std::optional<LaneReading> reading;

    /// Whether lanes may simply call `run`.
    [[nodiscard]] bool is_plain() const { return pure && !mutates && !calls_back; }

    /// How many arguments it takes before one that it does not.
    [[nodiscard]] std::size_t accepted(const Value* first, const Value* rest) const {
        std::size_t count = 0;
        for (const Parameter& parameter : parameters) {
            if (!parameter.accepts(count == 0 ? *first : rest[count - 1])) break;
            ++count;
        }
        return count;
    }
};

/// The natives of one name and arity.
class Overloads {
public:
    /// The last added that takes these types, or null.
    [[nodiscard]] const Native* match(const Value* first, const Value* rest) const {
        for (const Candidate& candidate : candidates_) {
            if (first != nullptr && !candidate.first_types.has(first->type())) continue;
            const Native& native = *candidate.native;
            if (candidate.is_decided || native.accepted(first, rest) == native.parameters.size()) return &native;
        }
        return nullptr;
    }
    [[nodiscard]] std::span<const Native* const> all() const { return natives_; }

private:
    friend class Natives;

    /// What most calls need to know of a native, without a look at it.
    struct Candidate {
        const Native* native;
        TypeSet first_types;
        /// It takes any arguments of which the first has one of those types.
        bool is_decided;
    };

    void add(const Native& native);

    /// Both latest first.
    std::vector<const Native*> natives_;
    std::vector<Candidate> candidates_;
};

/// Every native that a program can call. Programs point into it, so it outlives them; add nothing while one runs.
class Natives {
public:
    /// Where two accept the same arguments, the later wins.
    void add(Native native);

    /// Null if there is none.
    [[nodiscard]] const Overloads* find(std::string_view name, std::size_t arity) const;
    /// Of every arity.
    [[nodiscard]] std::vector<const Native*> named(std::string_view name) const;
    [[nodiscard]] std::vector<std::string_view> names() const;

private:
    std::deque<Native> natives_;
    std::map<std::string, std::map<std::size_t, Overloads>, std::less<>> by_name_;
};

} // namespace troupe::vm
