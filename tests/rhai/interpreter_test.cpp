// The interpreter's short ways give what its general ones do.

#include "troupe/rhai/engine.hpp"

#include <gtest/gtest.h>

#include <format>

namespace troupe::rhai {
namespace {

/// The debug text of a script's result, or else the code of its error.
std::string result_or_code(Engine& engine, const std::string& source) {
    const auto result = engine.eval(source);
    return result ? result->to_debug() : result.error().front().code;
}

TEST(Interpreter, AConstantOperandActsLikeAVariable) {
    Engine engine;
    // Each is read from an array, so that nothing is worked out before the run.
    const std::string lefts = R"([7, -7, 0, 2147483647, -2147483648, 9223372036854775807, -9223372036854775807 - 1, 2.0,
                                  -0.5, 0.0 / 0.0, "text", (), [1]])";
    for (const char* op : {"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">="}) {
        for (const char* right : {"0", "2", "-1", "2147483647", "2147483648", "-2147483648", "-2147483649", "2.0"}) {
            const auto results = [&](std::string_view operand) {
                return result_or_code(engine, std::format(R"(
                    let right = [{0}][0];
                    let results = [];
                    for left in {1} {{
                        try {{ results.push(left {2} {3}); }} catch (error) {{ results.push(error.error); }}
                        try {{ results.push(if left {2} {3} {{ 1 }} else {{ 0 }}); }} catch {{ results.push("no test"); }}
                    }}
                    results)",
                                                          right, lefts, op, operand));
            };
            const std::string with_variable = results("right");
            ASSERT_TRUE(with_variable.starts_with('[')) << with_variable;
            EXPECT_EQ(results(right), with_variable) << op << ' ' << right;
        }
    }
}

TEST(Interpreter, ACallLetsGoOfEveryLocalHoweverManyItHas) {
    // Had a call kept the array, each later write would copy it, which is charged for.
    Engine engine{{.limits = {.operations = 20'000}}};
    std::string locals;
    for (int count = 0; count < 12; ++count) {
        const std::string source = std::format(R"(
            fn look(depth, items) {{ {} let held = items; if depth > 0 {{ look(0, []) }} else {{ held.len() }} }}
            let items = [];
            items.pad(10000, 0);
            for turn in 0..1000 {{ look(1, items); items[turn] = turn; }}
            items[999])",
                                               locals);
        EXPECT_EQ(result_or_code(engine, source), "999") << count;
        locals += std::format("let local{} = depth + 1;", count);
    }
}

TEST(Interpreter, ACallbackReleasesTheDeadValuesThatItsArgumentsReplace) {
    Engine engine{{.limits = {.heap_bytes = 1'000'000}}};
    std::string locals;
    for (int count = 0; count < 12; ++count) {
        const std::string source = std::format(R"(
            fn small(items) {{ items.map(|item| item) }}
            fn turn(text) {{ {{ {} let sum = text + "!"; }} small([1]); }}
            let text = "";
            text.pad(100000, 'x');
            for round in 0..50 {{ turn(text); }}
            1)",
                                               locals);
        EXPECT_EQ(result_or_code(engine, source), "1") << count;
        locals += std::format("let local{} = 0;", count);
    }
}

TEST(Interpreter, PiecesOfEveryLengthAreAppendedWhole) {
    Engine engine;
    const std::string letters = "abcdefghijklmnopqrst";
    for (std::size_t size = 0; size <= letters.size(); ++size) {
        const std::string piece = letters.substr(0, size);
        EXPECT_EQ(
            result_or_code(engine, std::format(R"(let a = ["{}"][0]; let b = `é${{a}}`; b += b; [b, b.len()])", piece)),
            std::format(R"(["é{0}é{0}", {1}])", piece, 2 * (size + 1)));
    }
}

} // namespace
} // namespace troupe::rhai
