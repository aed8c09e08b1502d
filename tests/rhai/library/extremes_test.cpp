#include "rhai/library/library_fixture.hpp"
#include "troupe/base/text.hpp"
#include "troupe/vm/sequence.hpp"

namespace troupe::rhai {
namespace {

using vm::Type;
using vm::Value;

constexpr const char* samples_source = R"(
    const MAX = 9223372036854775807;
    const MIN = -MAX - 1;
    [(), true, 'a', '😀', MIN, -1, 0, 2, 64, MAX, 0.0 / 0.0, -1.0 / 0.0, 0.5,
     "", "ab", "añ😀a", [], [2, 1, 1], [[], "a"], #{}, #{ ab: 1 }, blob(), blob(9, 200),
     MIN..MAX, 0..=MAX, MAX..=MIN, 2..1, 1..3, Fn("abs")]
)";

/// Calls natives directly, with each combination of the samples that they take.
class LibraryExtremes : public LibraryFixture {
protected:
    void try_all(vm::Machine& machine, const vm::Native& native, std::vector<Value>& chosen) {
        if (chosen.size() == native.parameters.size()) {
            check(machine, native, chosen);
            return;
        }
        for (const Value& sample : samples) {
            if (!native.parameters[chosen.size()].accepts(sample)) continue;
            chosen.push_back(sample);
            try_all(machine, native, chosen);
            chosen.pop_back();
        }
    }

    void check(vm::Machine& machine, const vm::Native& native, const std::vector<Value>& chosen) {
        ++calls;
        std::vector<Value> arguments = chosen;
        // A string that nothing else holds is changed in place.
        if (chosen[0].is(Type::String)) arguments[0] = vm::make_string(machine.heap(), vm::text_of(chosen[0]));
        const Value* const first = arguments.data();
        Value result;
        try {
            result = native.run({machine, native, arguments.data(), arguments.data() + 1});
        } catch (const vm::Fault& fault) {
            EXPECT_NE(fault.code, "OperationLimit") << native.name;
        }
        if (!native.mutates) {
            EXPECT_EQ(debug_text(*first), debug_text(chosen[0])) << native.name;
        }
        EXPECT_TRUE(is_sound(*first) && is_sound(result)) << native.name << " of " << debug_text(chosen[0]);
    }

    static bool is_sound(const Value& value) {
        if (value.is(Type::Array)) return std::ranges::all_of(value.as<vm::Array>().items(), is_sound);
        if (!value.is(Type::String)) return true;
        const std::string_view text = vm::text_of(value);
        return !find_invalid_utf8(text) && count_code_points(text) == value.as<vm::String>().code_points;
    }

    std::span<const Value> samples;
    std::size_t calls = 0;
};

TEST_F(LibraryExtremes, NoArgumentsBreakAStringOrChangeAValueThatIsShared) {
    const auto program = compile(std::make_shared<SourceFile>("samples.rhai", samples_source), natives);
    ASSERT_TRUE(program);
    vm::Allowance allowance{limits};
    vm::Heap heap{allowance};
    std::vector<Value> globals((*program)->globals.size());
    const vm::Instance instance{.heap = &heap, .globals = globals.data()};
    vm::Machine machine{limits};
    const Value all = machine.run(*(*program)->main, {}, instance).value();
    samples = all.as<vm::Array>().items();
    const std::string before = debug_text(all);

    for (const std::string_view name : natives.names()) {
        for (const vm::Native* native : natives.named(name)) {
            if (native->parameters.empty() || !(native->pure || native->calls_back)) continue;
            std::vector<Value> chosen;
            machine.run_outside(*(*program)->main, instance, limits.operations,
                                [&] { try_all(machine, *native, chosen); });
            ASSERT_EQ(debug_text(all), before) << name;
        }
    }
    EXPECT_GT(calls, 5000U);
}

} // namespace
} // namespace troupe::rhai
