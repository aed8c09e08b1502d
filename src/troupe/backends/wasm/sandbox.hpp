#pragma once

#include "troupe/backends/wasm/guarded_module.hpp"

#include <cstdint>
#include <exception>
#include <expected>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace troupe::wasm {

/// The host's side of one run. What one of these throws ends the run, and comes out of `Sandbox::run`.
class Imports {
public:
    virtual std::int32_t call(std::uint32_t name, std::uint32_t args, std::uint32_t count, std::uint32_t out) = 0;
    virtual std::int32_t join(std::uint32_t a, std::uint32_t b, std::uint32_t out) = 0;
    virtual double random() = 0;
    virtual std::int32_t delay(std::int32_t entry, double seconds) = 0;

protected:
    ~Imports() = default;
};

/// Why a module's code did not return.
struct Trap {
    enum class Cause : std::uint8_t { Fuel, CallDepth, Other };

    Cause cause = Cause::Other;
    std::string message;
};

/// An instance of a module on wabt's interpreter, for one thread at a time. Every run finds it in the same state, so no
/// result depends on which sandbox gave it, or on what that ran before.
class Sandbox {
public:
    /// `module` must outlive it.
    explicit Sandbox(const GuardedModule& module);

    /// Comes before each run. Puts memory, globals and tables as they were when the start function had ended; if that
    /// fails, it does so every time.
    [[nodiscard]] std::expected<void, Trap> reset();
    /// What the module's `run` returns.
    [[nodiscard]] std::expected<std::int32_t, Trap> run(std::int32_t entry, std::int32_t max_ops, Imports& imports);

    /// It moves when the module grows it.
    [[nodiscard]] std::span<std::uint8_t> memory() const { return {memory_->UnsafeData(), memory_->ByteSize()}; }
    [[nodiscard]] std::uint32_t node() const { return node_->UnsafeGet<std::uint32_t>(); }
    /// For an import's own work. The module's next check finds out if that was too much.
    void take_fuel(std::int64_t amount);

private:
    using Values = wabt::interp::Values;

    [[nodiscard]] std::expected<void, Trap> instantiate();
    void take_snapshot();
    [[nodiscard]] std::expected<void, Trap> invoke(wabt::interp::Func& function, std::int64_t fuel);
    [[nodiscard]] wabt::Result enter_host(Import import, const Values& arguments, Values& results);

    const GuardedModule& module_;
    /// Before all that points into it.
    wabt::interp::Store store_;
    wabt::interp::Module::Ptr code_;
    std::vector<wabt::interp::HostFunc::Ptr> host_functions_;
    wabt::interp::Instance::Ptr instance_;
    wabt::interp::Func::Ptr run_;
    wabt::interp::Memory::Ptr memory_;
    wabt::interp::Global::Ptr node_;
    wabt::interp::Global::Ptr fuel_;
    /// A trap leaves its frames on the thread, so then there is none until the next instance.
    std::optional<wabt::interp::Thread> thread_;

    std::size_t first_memory_size_ = 0;
    /// Up to the last byte that is not zero.
    std::vector<std::uint8_t> first_memory_;
    std::vector<std::pair<wabt::interp::Global*, wabt::interp::Value>> first_globals_;

    Values arguments_;
    Values results_;
    /// Null outside `run`.
    Imports* imports_ = nullptr;
    std::exception_ptr thrown_;
};

} // namespace troupe::wasm
