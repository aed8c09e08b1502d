#pragma once

// How to write a `LaneForm`. A kernel is a plain loop over all lanes, which the compiler vectorises once for each
// instruction set. It may compute nonsense in the lanes that are not active, but must not act on it.
//
// Declare no `const` struct in such a loop, or in what it calls: GCC keeps one in memory, and the loop stays scalar.

#include "troupe/vm/fault.hpp"
#include "troupe/vm/lanes/mask.hpp"
#include "troupe/vm/native.hpp"

#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace troupe::vm {

enum class InstructionSet : std::uint8_t { Baseline, Avx2, Avx512 };

/// The widest that this processor has.
[[nodiscard]] InstructionSet best_instruction_set();

/// The host's side of one chunk's run. Lane forms cast it to the class that the host derived, and stage their writes
/// in it, since any row may yet drop out and run again on the interpreter.
class LaneHost {
public:
    virtual ~LaneHost() = default;
    /// Makes the staged writes of `finished` real. A row that it clears is run again on the interpreter instead.
    virtual void commit(Mask& finished) = 0;
    /// Changes whenever a `LaneReading` that is alike in all rows may give another result.
    [[nodiscard]] virtual std::uint64_t stamp() const = 0;
    /// Before each `LaneReading`, and after it: whether it took nothing from its own row, so that it serves them all.
    virtual void begin_reading() {}
    [[nodiscard]] virtual bool was_reading_alike() const { return false; }
    /// Host memory that the next chunk will use. It is prefetched while this one runs.
    [[nodiscard]] virtual std::span<const std::byte> upcoming() const = 0;
};

/// One value for each lane.
template <class T>
struct Lanes {
    static constexpr std::size_t columns = 1;
    using Stored = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;

    Stored* values;

    [[nodiscard]] T operator[](std::size_t lane) const { return values[lane]; }
    void set(std::size_t lane, T value) const { values[lane] = value; }
};

template <>
struct Lanes<Vec3> {
    static constexpr std::size_t columns = 3;

    float* x;
    float* y;
    float* z;

    [[nodiscard]] Vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, Vec3 value) const {
        x[lane] = value.x;
        y[lane] = value.y;
        z[lane] = value.z;
    }
};

/// What a kernel is given. Its operands are columns: the result's, then the arguments'. A Vec3 is three and `()` is
/// none. The result shares no memory with an argument, and the kernel sets it in every lane.
class LaneCall {
public:
    /// The operand that starts at column `first`: of bool, std::int64_t, double, Vec3, Entity or Value.
    template <class T>
    [[nodiscard]] Lanes<T> operand(std::size_t first) const {
        if constexpr (std::is_same_v<T, Vec3>) {
            return {column<float>(first), column<float>(first + 1), column<float>(first + 2)};
        } else {
            return {column<typename Lanes<T>::Stored>(first)};
        }
    }
    /// The lanes that make this call. Some may have dropped out since; their writes are never committed.
    [[nodiscard]] const Mask& active() const { return *reinterpret_cast<const Mask*>(registers_ + mask_); }
    /// Only in these lanes do boxed operands hold real values.
    [[nodiscard]] Mask live_and_active() const;
    /// Leaves the active lanes among `failed` to the interpreter.
    void drop(const Mask& failed);
    /// For a form whose native charges: at least what that would in any one lane.
    void charge(std::uint64_t operations);

    /// Of the call in the script.
    [[nodiscard]] Fault::Place place() const;
    [[nodiscard]] LaneHost& host() const { return *host_; }
    /// The native's `data`.
    [[nodiscard]] const void* data() const { return data_; }

protected:
    template <class T>
    [[nodiscard]] T* column(std::size_t index) const {
        return static_cast<T*>(__builtin_assume_aligned(operands_[index], 64));
    }

    std::byte* registers_ = nullptr;
    std::byte* const* operands_ = nullptr;
    std::uint32_t mask_ = 0;
    LaneHost* host_ = nullptr;
    const void* data_ = nullptr;
};

/// Runs `body(lane)` for every lane, telling the compiler that no lane depends on another.
template <class Body>
[[gnu::always_inline]] inline void for_each_lane(const Body& body) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
    for (std::size_t lane = 0; lane < lane_count; ++lane) body(lane);
}

/// The result of an operation that lanes do only for some arguments.
template <class T>
struct Checked {
    T value;
    bool ok;
};

template <class T>
inline constexpr Type lane_type = Type::Unit;
template <>
inline constexpr Type lane_type<bool> = Type::Bool;
template <>
inline constexpr Type lane_type<std::int64_t> = Type::Int;
template <>
inline constexpr Type lane_type<double> = Type::Float;
template <>
inline constexpr Type lane_type<Vec3> = Type::Vec3;
template <>
inline constexpr Type lane_type<Entity> = Type::Entity;
template <class T>
inline constexpr Type lane_type<Checked<T>> = lane_type<T>;

namespace detail {

template <auto Body, class... Args>
[[gnu::flatten]] void baseline_kernel(Args... arguments) {
    Body(arguments...);
}

#ifdef __x86_64__
template <auto Body, class... Args>
[[gnu::flatten, gnu::target("avx2")]] void avx2_kernel(Args... arguments) {
    Body(arguments...);
}

template <auto Body, class... Args>
[[gnu::flatten, gnu::target("avx512f,avx512dq,avx512bw,avx512vl")]] void avx512_kernel(Args... arguments) {
    Body(arguments...);
}
#endif

template <auto Scalar, class Signature>
struct Elementwise;

template <auto Scalar, class Result, class... Args>
struct Elementwise<Scalar, Result (*)(Args...)> {
    template <class T>
    static T plain(T);
    template <class T>
    static T plain(Checked<T>);
    using Plain = decltype(plain(std::declval<Result>()));

    /// What gives the result for one lane.
    static auto bound_to([[maybe_unused]] const LaneCall& call) {
        [[maybe_unused]] std::size_t next = Lanes<Plain>::columns;
        std::tuple arguments{call.operand<Args>(std::exchange(next, next + Lanes<Args>::columns))...};
        return [arguments](std::size_t lane) {
            return std::apply([&](const auto&... argument) { return Scalar(argument[lane]...); }, arguments);
        };
    }

    static void run(LaneCall& call) {
        const Lanes<Plain> result = call.operand<Plain>(0);
        auto compute = bound_to(call);
        if constexpr (std::is_same_v<Result, Plain>) {
            for_each_lane([&](std::size_t lane) { result.set(lane, compute(lane)); });
        } else {
            std::uint64_t failures = 0;
            for_each_lane([&](std::size_t lane) {
                Result checked = compute(lane);
                result.set(lane, checked.value);
                failures |= checked.ok ? 0U : 1U;
            });
            if (failures == 0) [[likely]]
                return;
            Mask failed;
            for_each_lane([&](std::size_t lane) { failed[lane] = compute(lane).ok ? 0 : 1; });
            call.drop(failed);
        }
    }

    static void run_active(LaneCall& call) {
        const Lanes<Result> result = call.operand<Result>(0);
        const auto compute = bound_to(call);
        for_each_lane([&](std::size_t lane) { result.set(lane, {}); });
        for_each_row(call.active(), [&](std::size_t lane) { result.set(lane, compute(lane)); });
    }

    static LaneForm form(LaneKernels kernels, bool is_total) {
        return {{lane_type<Args>...}, lane_type<Result>, kernels, is_total && std::is_same_v<Result, Plain>};
    }
};

} // namespace detail

/// Three functions of one type, each compiled for its `InstructionSet`.
template <auto Baseline, auto Avx2, auto Avx512>
[[nodiscard]] constexpr std::array<decltype(Baseline), 3> for_instruction_sets() {
#ifdef __x86_64__
    return {detail::baseline_kernel<Baseline>, detail::avx2_kernel<Avx2>, detail::avx512_kernel<Avx512>};
#else
    return {detail::baseline_kernel<Baseline>, detail::baseline_kernel<Baseline>, detail::baseline_kernel<Baseline>};
#endif
}

/// `Body`, compiled for each instruction set.
template <LaneKernel Body>
[[nodiscard]] constexpr LaneKernels lane_kernels() {
    return for_instruction_sets<Body, Body, Body>();
}

/// For a kernel that no instruction set would speed up.
[[nodiscard]] constexpr LaneKernels scalar_kernel(LaneKernel body) {
    return {body, body, body};
}

/// The lane form of a function, or a lambda with no captures, over operand types; it may return `Checked`. It should be
/// free of branches and calls, and must be harmless for any arguments.
template <auto Scalar>
[[nodiscard]] LaneForm elementwise() {
    using Kernel = detail::Elementwise<Scalar, decltype(+Scalar)>;
    return Kernel::form(lane_kernels<&Kernel::run>(), true);
}

/// The same for a function that is slow and would not vectorise, so that only the active lanes should pay for it.
template <auto Scalar>
[[nodiscard]] LaneForm one_by_one() {
    using Kernel = detail::Elementwise<Scalar, decltype(+Scalar)>;
    return Kernel::form(scalar_kernel(&Kernel::run_active), false);
}

} // namespace troupe::vm
