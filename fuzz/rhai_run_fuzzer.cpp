// Any script ends under small limits and frees its memory, and its `update` does the same in lanes as interpreted.

#include "fuzzing.hpp"
#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/runner.hpp"

#include <algorithm>
#include <array>
#include <format>

namespace troupe::fuzz {
namespace {

constexpr Limits limits{.operations = 2'000, .call_depth = 40, .value_bytes = 16 << 10U, .heap_bytes = 1 << 20U};
constexpr std::size_t rows = 5;
constexpr int frames = 3;
constexpr std::size_t most_bytes_compared = 2'000;

constexpr std::string_view module_text = "export const K = 3; export let list = [1]; let calls = 0;"
                                         "fn twice(x) { x * 2 } fn apply(f) { f.call() } private fn own() { }";

/// Instances of one program, and a record of all that could be seen of each.
class Crowd final : private vm::Host, private vm::LaneHost {
public:
    Crowd(const vm::Program& program, vm::Runner& runner) : program_(&program), runner_(&runner) {}
    ~Crowd() override {
        chunk_.reset();
        require(allowance_.used() == 0, "a chunk gives back all its memory", std::to_string(allowance_.used()));
    }
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;

    void start(std::size_t count) {
        for (row_ = 0; row_ < count; ++row_) {
            running_[row_] = 1;
            if (const auto started = runner_->start(*chunk_, row_, *this); !started) stop(started.error());
        }
    }

    void update(vm::Hook& hook, bool in_lanes) {
        const std::array dt{vm::Value::number(0.25)};
        vm::Mask left = running_;
        if (in_lanes) runner_->run_lanes(hook, *chunk_, nullptr, dt, left, *this);
        for (row_ = 0; row_ < rows; ++row_) {
            if (left[row_] != 0) {
                const auto result = runner_->call(*chunk_, row_, hook.function(), dt, *this);
                if (!result) stop(result.error());
            }
            for (std::size_t global = 0; global < program_->globals.size(); ++global) {
                const vm::Value value = chunk_->get(row_, global);
                print(rhai::debug_text(value.is(vm::Type::Cell) ? vm::content_of(value) : value, most_bytes_compared));
            }
        }
    }

    /// The native `row()`, which lets instances differ.
    static vm::Value row_of(const vm::Call& call) { return vm::Value::integer(call.machine.instance().owner); }

    std::array<std::string, rows> records;
    /// The rows share that limit, so which of them meets it may depend on the executor.
    bool ran_out_of_memory = false;

private:
    void stop(const vm::Fault& fault) {
        running_[row_] = 0;
        if (fault.kind == vm::Fault::Kind::Exit) return;
        const Diagnostic error = vm::describe(fault);
        check_error(error);
        print(render(error));
        ran_out_of_memory = ran_out_of_memory || fault.code == "HeapLimit";
    }

    void print(std::string_view text) override {
        require(!find_invalid_utf8(text), "a script's text is valid UTF-8", std::string{text});
        records[row_].append(text.substr(0, most_bytes_compared)) += '\n';
    }
    void debug(std::string_view text) override { print(text); }
    double now() override { return 0; }
    void sleep(double /*seconds*/) override {}
    void commit(vm::Mask& /*finished*/) override {}
    [[nodiscard]] std::uint64_t stamp() const override { return 0; }
    [[nodiscard]] std::span<const std::byte> upcoming() const override { return {}; }

    const vm::Program* program_;
    vm::Runner* runner_;
    vm::Allowance allowance_{limits};
    std::optional<vm::Chunk> chunk_{std::in_place, *program_, allowance_};
    vm::Mask running_{};
    std::size_t row_ = 0;
};

class Harness {
public:
    Harness() {
        rhai::add_standard_library(natives_);
        natives_.add({.name = "row", .run = Crowd::row_of});
    }

    void run(const std::shared_ptr<const SourceFile>& source) {
        const auto plain = compile(source, rhai::Mode::Plain);
        if (!plain) return;
        Crowd{*plain, runner_}.start(1);
        if (const auto entity = compile(source, rhai::Mode::Entity)) compare_executors(*entity);
    }

private:
    std::unique_ptr<vm::Program> compile(const std::shared_ptr<const SourceFile>& source, rhai::Mode mode) {
        const auto resolver = [&](const SourceFile&, std::string_view path) -> rhai::ModuleResolver::result_type {
            if (path == "m") return module_;
            return std::unexpected{"there is no such file"};
        };
        auto program = rhai::compile(source, natives_, {.mode = mode, .limits = limits, .resolver = resolver});
        if (program) return std::move(*program);
        std::ranges::for_each(program.error(), check_error);
        return nullptr;
    }

    void compare_executors(const vm::Program& program) {
        const vm::Function* update = program.main->names->find("update", 1);
        if (update == nullptr) {
            Crowd{program, runner_}.start(1);
            return;
        }
        vm::Hook hook{*update};
        Crowd interpreted{program, runner_};
        Crowd batched{program, runner_};
        for (Crowd* crowd : {&interpreted, &batched}) {
            crowd->start(rows);
            for (int frame = 0; frame < frames; ++frame) crowd->update(hook, crowd == &batched);
        }
        if (interpreted.ran_out_of_memory || batched.ran_out_of_memory) return;
        for (std::size_t row = 0; row < rows; ++row) {
            require(interpreted.records[row] == batched.records[row], "lanes do what the interpreter does",
                    std::format("row {}, interpreted:\n{}in lanes:\n{}", row, interpreted.records[row],
                                batched.records[row]));
        }
    }

    vm::Natives natives_;
    vm::Runner runner_{limits};
    std::shared_ptr<const SourceFile> module_ = std::make_shared<const SourceFile>("m.rhai", std::string{module_text});
};

} // namespace
} // namespace troupe::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Setting up takes far longer than most inputs do.
    static troupe::fuzz::Harness harness;
    harness.run(std::make_shared<const troupe::SourceFile>(troupe::fuzz::source_of(data, size)));
    return 0;
}
