#include "rhai/library/library_fixture.hpp"
#include "troupe/vm/runner.hpp"

#include <limits>

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::Value;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
constexpr auto floats = std::to_array<double>({0.0, -0.0, 0.49999999999999994, 2.5, -1.5, 1e7, 0x1p63, -1e300, infinity,
                                               std::numeric_limits<double>::quiet_NaN(), 0x1p52 + 1});
constexpr auto ints =
    std::to_array<std::int64_t>({0, 1, -1, 2, -3, 8, 1LL << 32, (1LL << 53) + 1, largest, -largest, -largest - 1});
static_assert(floats.size() == ints.size());
/// One for each pair of samples.
constexpr std::size_t rows = floats.size() * floats.size();

/// Gives the scripts their samples, and nothing else.
struct SampleHost final : vm::Host, vm::LaneHost {
    void print(std::string_view /*text*/) override {}
    void debug(std::string_view /*text*/) override {}
    double now() override { return 0; }
    void sleep(double /*seconds*/) override {}
    void commit(vm::Mask& /*finished*/) override {}
    [[nodiscard]] std::uint64_t stamp() const override { return 0; }
    [[nodiscard]] std::span<const std::byte> upcoming() const override { return {}; }

    std::size_t row = 0;
};

Value sample(const vm::Call& call) {
    const std::size_t row = static_cast<SampleHost&>(call.machine.host()).row;
    const std::size_t index = call[0].as_int() == 0 ? row % floats.size() : row / floats.size();
    return call[1].as_bool() ? Value::integer(ints.at(index)) : Value::number(floats.at(index));
}

class LibraryLanes : public LibraryFixture {
protected:
    LibraryLanes() { natives.add({.name = "sample", .parameters = {{"argument"}, {"is_int"}}, .run = sample}); }

    void compare_executors(const vm::Native& native, vm::InstructionSet instructions) {
        std::string source = "let result = (); ";
        std::string arguments;
        for (std::size_t index = 0; const Type type : native.lanes->parameters) {
            source += std::format("let x{0} = sample({0}, {1}); ", index, type == Type::Int);
            arguments += std::format("{}x{}", index == 0 ? "" : ", ", index);
            ++index;
        }
        source += std::format("fn step() {{ result = {}({}); }} fn got() {{ result }}", native.name, arguments);
        SCOPED_TRACE(source);
        const auto program =
            compile(std::make_shared<SourceFile>("test.rhai", source), natives, {.mode = Mode::Entity});
        ASSERT_TRUE(program);
        const vm::Namespace& functions = *(*program)->main->names;

        SampleHost host;
        vm::Allowance allowance{limits};
        vm::Runner runner{limits, instructions};
        vm::Hook step{*functions.find("step", 0)};
        vm::Chunk chunk{**program, allowance};
        vm::Mask waiting{};
        for (host.row = 0; host.row < rows; ++host.row) {
            ASSERT_TRUE(runner.start(chunk, host.row, host));
            waiting[host.row] = 1;
        }
        EXPECT_GT(runner.run_lanes(step, chunk, nullptr, {}, waiting, host), rows / 3) << step.why_not_batched();

        for (std::size_t row = 0; row < rows; ++row) {
            if (waiting[row] != 0) continue;
            // Debug text tells every two floats apart, but for NaNs.
            const auto result = [&] {
                return debug_text(*runner.call(chunk, row, *functions.find("got", 0), {}, host));
            };
            const std::string in_lanes = result();
            ASSERT_TRUE(runner.call(chunk, row, step.function(), {}, host)) << "row " << row;
            ASSERT_EQ(in_lanes, result()) << "row " << row;
        }
    }
};

TEST_F(LibraryLanes, EveryLaneFormGivesWhatTheInterpreterGives) {
    std::size_t forms = 0;
    for (const std::string_view name : natives.names()) {
        for (const vm::Native* native : natives.named(name)) {
            if (!native->lanes) continue;
            ++forms;
            compare_executors(*native, vm::InstructionSet::Baseline);
            compare_executors(*native, vm::best_instruction_set());
        }
    }
    EXPECT_GT(forms, 30U);
}

} // namespace
} // namespace troupe::rhai
