#include "rhai/lanes/script_generator.hpp"
#include "troupe/rhai/compiler/compile.hpp"
#include "troupe/rhai/compiler/host_variables.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/record.hpp"
#include "troupe/vm/runner.hpp"
#include "troupe/vm/sequence.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <format>

namespace troupe::rhai {
namespace {

using ::testing::HasSubstr;
using vm::InstructionSet;
using vm::Type;
using vm::Value;

class RowHost final : public vm::Host, public vm::LaneHost {
public:
    void print(std::string_view /*text*/) override {}
    void debug(std::string_view /*text*/) override {}
    double now() override { return 0; }
    void sleep(double /*seconds*/) override {}
    void commit(vm::Mask& /*finished*/) override {}
    [[nodiscard]] std::uint64_t stamp() const override { return static_cast<std::uint64_t>(frame); }
    [[nodiscard]] std::span<const std::byte> upcoming() const override { return {}; }

    std::int64_t row = 0;
    std::int64_t frame = 0;
    /// The cell of `ambient`, once this call has changed it.
    Value ambient;
};

RowHost& host_of(const vm::Call& call) {
    return static_cast<RowHost&>(call.machine.host());
}

/// Its type changes with the key and over time.
template <bool IsAlike>
Value fickle(const vm::Call& call, vm::Host& host, std::size_t row) {
    const std::int64_t frame = static_cast<RowHost&>(host).frame;
    const std::int64_t key = (call[0].as_int() & 7) + (frame / 2) + (IsAlike ? 0 : static_cast<std::int64_t>(row) / 9);
    if (key % 4 == 0) return {};
    return key % 4 == 3 ? Value::integer(key) : Value::number(0.5 * static_cast<double>(key));
}

Value ambient(const vm::Call& /*call*/, vm::Host& /*host*/, std::size_t row) {
    return Value::number(0.125 * static_cast<double>(row));
}

template <auto Read>
Value for_this_row(const vm::Call& call) {
    return Read(call, host_of(call), static_cast<std::size_t>(host_of(call).row));
}

void add_readers(vm::Natives& natives) {
    natives.add({.name = "reading",
                 .parameters = {{"key", Type::Int}},
                 .run = for_this_row<fickle<false>>,
                 .reading = vm::LaneReading{.run = fickle<false>}});
    natives.add({.name = "setting",
                 .parameters = {{"key", Type::Int}},
                 .run = for_this_row<fickle<true>>,
                 .reading = vm::LaneReading{.run = fickle<true>, .is_alike = true}});
    natives.add({.name = std::string{host_variable::reader_prefix} + "ambient",
                 .run =
                     [](const vm::Call& call) {
                         const Value& cell = host_of(call).ambient;
                         return cell.is(Type::Cell) ? vm::content_of(cell) : for_this_row<ambient>(call);
                     },
                 .reading = vm::LaneReading{.run = ambient, .result = Type::Float}});
    natives.add({.name = std::string{host_variable::cell},
                 .parameters = {{"name"}, {"value"}},
                 .run =
                     [](const vm::Call& call) {
                         Value& cell = host_of(call).ambient;
                         if (!cell.is(Type::Cell)) cell = call.machine.heap().make_cell(call[1], 0);
                         return cell;
                     },
                 .is_variable_cell = true});
}

Vec3 make_vector(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

const vm::Natives& crowd_natives() {
    static const auto natives = [] {
        auto all = std::make_unique<vm::Natives>();
        add_standard_library(*all);
        add_readers(*all);
        all->add({.name = "row", .run = [](const vm::Call& call) { return Value::integer(host_of(call).row); }});
        all->add({.name = "vec3",
                  .parameters = {{"x", vm::number_types}, {"y", vm::number_types}, {"z", vm::number_types}},
                  .run =
                      [](const vm::Call& call) {
                          return Value::vec3(make_vector(call[0].to_float(), call[1].to_float(), call[2].to_float()));
                      },
                  .pure = true,
                  .lanes = vm::elementwise<make_vector>()});
        return all;
    }();
    return *natives;
}

/// Every bit of a value, but for which NaN it is.
std::string exact_text(const Value& value) {
    const auto number = [](double part) { return std::isnan(part) ? std::string{"NaN"} : std::format("{:a}", part); };
    std::string text;
    switch (value.type()) {
    case Type::Unit: return "()";
    case Type::Float: return number(value.as_float());
    case Type::Vec3:
        return number(value.as_vec3().x) + " " + number(value.as_vec3().y) + " " + number(value.as_vec3().z);
    case Type::String: return '"' + std::string{text_of(value)};
    case Type::Array:
        for (const Value& item : value.as<vm::Array>().items()) text += exact_text(item) + ",";
        return '[' + text + ']';
    case Type::Map:
        for (const std::uint32_t slot : value.as<vm::Map>().sorted_slots()) {
            const auto& map = value.as<vm::Map>();
            text += std::format("{}:{},", map.key(slot).view(), exact_text(map.values()[slot]));
        }
        return '{' + text + '}';
    default: return (value.is(Type::Bool) ? "b" : "i") + std::to_string(value.as_int());
    }
}

bool are_surely_same(const Value& a, const Value& b) {
    if (!a.is_object() || a.type() != b.type()) return a.is_identical(b);
    if (a.is(Type::String)) return a.as<vm::String>().equals(b.as<vm::String>());
    const std::span<const Value> left = vm::parts_in(a);
    const std::span<const Value> right = vm::parts_in(b);
    bool same = left.size() == right.size();
    for (std::size_t at = 0; same && at < left.size(); ++at) {
        same = are_surely_same(left[at], right[at]) &&
               (!a.is(Type::Map) || a.as<vm::Map>().key(at).equals(b.as<vm::Map>().key(at)));
    }
    return same;
}

/// One chunk of instances of a script. One that fails is paused.
class Crowd {
public:
    /// With no `instructions`, it is only interpreted.
    Crowd(const std::string& source, std::size_t rows, std::optional<InstructionSet> instructions,
          const Limits& limits = {})
        : program_(compiled(source)), allowance_(limits), hook_(*program_->main->names->find("update", 1)),
          chunk_(*program_, allowance_), runner_(limits, instructions.value_or(InstructionSet::Baseline)),
          batched_(instructions.has_value()), errors_(rows) {
        for (std::size_t row = 0; row < rows; ++row) {
            host_.row = static_cast<std::int64_t>(row);
            running_[row] = runner_.start(chunk_, row, host_) ? 1 : 0;
        }
    }

    /// Returns how many rows finished in lanes.
    std::size_t step(double dt = 0.25) {
        const std::array arguments{Value::number(dt)};
        vm::Mask left = running_;
        ++host_.frame;
        const std::size_t finished =
            batched_ ? runner_.run_lanes(hook_, chunk_, nullptr, arguments, left, host_, &host_) : 0;
        vm::for_each_row(left, [&](std::size_t row) {
            host_.row = static_cast<std::int64_t>(row);
            const auto result = runner_.call(chunk_, row, hook_.function(), arguments, host_);
            host_.ambient = {};
            if (result) return;
            running_[row] = 0;
            errors_[row] = result.error().code;
        });
        return finished;
    }

    [[nodiscard]] std::string state_of(std::size_t row) const {
        std::string text = errors_[row];
        for (std::size_t global = 0; global < program_->globals.size(); ++global) {
            text += std::format(" {}={}", program_->globals[global].name, exact_text(chunk_.get(row, global)));
        }
        return text;
    }
    /// Quicker than comparing `state_of`, and never true where that differs.
    [[nodiscard]] bool surely_agrees(const Crowd& other, std::size_t row) const {
        for (std::size_t global = 0; global < program_->globals.size(); ++global) {
            if (!are_surely_same(chunk_.get(row, global), other.chunk_.get(row, global))) return false;
        }
        return errors_[row] == other.errors_[row];
    }
    [[nodiscard]] std::string why_not() const { return hook_.why_not_batched(); }

private:
    static std::unique_ptr<vm::Program> compiled(const std::string& source) {
        auto program =
            compile(std::make_shared<SourceFile>("crowd.rhai", source), crowd_natives(), {.mode = Mode::Entity});
        if (!program) throw std::runtime_error{render(program.error())};
        return std::move(*program);
    }

    std::unique_ptr<vm::Program> program_;
    vm::Allowance allowance_;
    vm::Hook hook_;
    vm::Chunk chunk_;
    vm::Runner runner_;
    RowHost host_;
    bool batched_;
    vm::Mask running_{};
    std::vector<std::string> errors_;
};

TEST(Lanes, GiveTheInterpretersBitsOnGeneratedScripts) {
    // Set this for a longer search.
    const char* wanted = std::getenv("TROUPE_LANE_SCRIPTS");
    const auto scripts = static_cast<std::uint32_t>(wanted != nullptr ? std::stoul(wanted) : 200);
    const auto sets = static_cast<std::uint32_t>(vm::best_instruction_set()) + 1;
    std::size_t calls = 0;
    std::size_t in_lanes = 0;
    for (std::uint32_t seed = 0; seed < scripts; ++seed) {
        const std::string script = generate_script(seed);
        const std::size_t rows = seed % 8 == 0 ? vm::lane_count : 1 + (seed % 37);
        Crowd plain{script, rows, std::nullopt};
        Crowd batched{script, rows, static_cast<InstructionSet>(seed % sets)};
        for (const double dt : {0.25, 0.25, 0.125, 0.25, 0.25, 0.25}) {
            plain.step(dt);
            in_lanes += batched.step(dt);
            calls += rows;
            for (std::size_t row = 0; row < rows; ++row) {
                if (batched.surely_agrees(plain, row)) continue;
                ASSERT_EQ(batched.state_of(row), plain.state_of(row)) << "seed " << seed << ", row " << row << script;
            }
        }
    }
    EXPECT_GT(in_lanes * 2, calls) << "too few calls finish in lanes for this test to mean much";
}

TEST(Lanes, KeepScriptsOfTheUsualKinds) {
    for (const char* body : {
             "t += dt; if t > 1.0 { t = 0; }",
             "for k in 0..row { if k % 3 == 0 { continue; } if k > 20 { break; } n += k; }",
             "if n % 2 == 0 { return; } t = helper(t, 2);",
             "switch state { \"idle\" => state = \"walk\", _ => state = \"idle\" }",
             "for item in list { t += item.weight; } n = list.len();",
             "let total = 0; while total < row { total += 1.5; } t = total;",
             "state = `${n} left`; n += state.len();",
             "try { n = n / 2; } catch { n = 0; }",
             "list[n % 1].weight += dt; list[0].extra = state;",
             "list.push(#{ weight: dt }); if list.len() > 2 { t = list.shift().weight; }",
             "list[0].heavier(); list.reverse();",
             "state += \"!\"; let pair = [t, n]; pair[row % 2] += 1; t = pair[0] + pair[1];",
         }) {
        const std::string script = std::format(R"(
            let row = row(); let n = row; let t = row * 0.01; let state = "idle"; let list = [#{{ weight: t }}];
            fn helper(a, b) {{ if a > 0.5 {{ return a; }} a * b + n }}
            fn heavier() {{ this.weight *= 2.0; }}
            fn update(dt) {{ {} }})",
                                               body);
        Crowd crowd{script, vm::lane_count, vm::best_instruction_set()};
        std::size_t runs_with_drops = 0;
        for (int frame = 0; frame < 8; ++frame) runs_with_drops += crowd.step() != vm::lane_count ? 1 : 0;
        // A guess at a type may have to be corrected.
        EXPECT_LE(runs_with_drops, 1U) << body << ": " << crowd.why_not();
    }
}

/// Gives how many rows finished in lanes in the last frame.
std::size_t expect_as_interpreted(std::string_view body, const Limits& limits = {}) {
    const std::string script = std::format(R"(
        let row = row(); let n = row; let t = row * 0.25; let stock = #{{ wood: row, ore: 2.5, bag: [row] }};
        let grown = #{{}}; grown.b = 1; grown.a = t; let loose = [1, 0.5, (), "s"][row % 4];
        fn update(dt) {{ {} }})",
                                           body);
    Crowd plain{script, vm::lane_count, std::nullopt, limits};
    Crowd batched{script, vm::lane_count, vm::best_instruction_set(), limits};
    std::size_t finished = 0;
    for (int frame = 0; frame < 6; ++frame) {
        plain.step();
        finished = batched.step();
        for (std::size_t row = 0; row < vm::lane_count; ++row)
            EXPECT_EQ(batched.state_of(row), plain.state_of(row)) << body << " in frame " << frame;
        if (::testing::Test::HasFailure()) break;
    }
    return finished;
}

TEST(Lanes, CountThroughRangesWithSteps) {
    for (const char* body : {
             "for k in range(0, 8, 2) { n = n * 3 % 101 + k; } for k in range(1, 8, 3) { n += k; }",
             "for k in range(9, 0, -3) { n = n * 3 % 101 + k; } for k in range(3, 3, 1) { n = 0; }",
             "for k in range(0, 5, -1) { n = 0; } for k in 2..=2 { n += k; } for k in range(0, 99, 4) { n += k; }",
             "for k in range(row % 9, 7) { if k == 5 { continue; } n += k; }",
             "for k in range(row, 60, row % 2 * 14 - 7) { if k < 3 { break; } n += k; }",
             "for x in range(0.0, t % 3.0, 0.3) { t += x; } for x in range(1.0, 0.0, -0.1) { t -= x; }",
             "for x in range(0.0, 1.0, 0.0 / 0.0) { n = 0; }",
             "for k in range(9223372036854775800, 9223372036854775807, 5) { n += k % 7; }",
         }) {
        EXPECT_EQ(expect_as_interpreted(body), vm::lane_count) << body;
    }
    for (const char* body : {
             "for k in range(0, 9, row % 3) { n += k; }",
             "for x in range(1e16 * (row % 2), 3.0, 0.5) { t += x; }",
             "for k in range(9223372036854775800 + row % 7, 9223372036854775807, 5) { n += k % 7; }",
             "for k in range(0, loose, 1) { n += 1; }",
             "for k in range(0..9, 2) { n += k; }",
         }) {
        EXPECT_LT(expect_as_interpreted(body), vm::lane_count) << body;
    }
}

TEST(Lanes, KnowTheKeysTypesAndPropertiesOfWhatTheyHold) {
    for (const char* body : {
             "for key in stock.keys() { if key != \"bag\" { stock[key] += n % 3; } n = n * 2 % 97 + key.len(); }",
             "let all = stock.values(); stock.bag.push(n); stock.bag.shift(); n += all[0][0]; t += all[1];",
             "grown.a += dt; grown.b *= 2; for value in grown.values() { t = t / 2.0 + value; }",
             "if grown.b > 3 + row % 2 { grown.c = n; } grown.b += 1;",
             "if type_of(t) == \"f64\" && type_of(stock) != \"array\" { n += 1; } loose = type_of(n);",
             "switch type_of(loose) { \"i64\" => n += 1, \"()\" => n += 2, \"string\" => n += 3, _ => t += loose }",
             "if n.is_odd { t = t.floor + t.fraction * 0.5; } n += if n.get_bit(row % 64) { 1 } else { 3 };",
         }) {
        EXPECT_EQ(expect_as_interpreted(body), vm::lane_count) << body;
    }
    EXPECT_EQ(expect_as_interpreted("if n.get_bit(row - 10) { n += 1; }"), 64U);
}

TEST(Lanes, DropOnlyTheRowsThatMeetSomethingElseAndSayWhere) {
    Crowd crowd{"let n = row();\nfn update(dt) {\n n += 1;\n if n == 5 { print(n); }\n}", 10, InstructionSet::Baseline};
    EXPECT_EQ(crowd.step(), 9U);
    EXPECT_EQ(crowd.state_of(4), " n=i5");
    EXPECT_THAT(crowd.why_not(), HasSubstr("line 4: `print`"));
}

TEST(Lanes, UndoWhatARowChangedOnTheHeapBeforeItDroppedOut) {
    Crowd crowd{R"(
        let n = row(); let list = [n]; list.pad(1 + n % 2, 7); let map = #{}; map.list = list;
        fn update(dt) {
            list.push(5); list[0] += 1; list.shift(); map.fresh = 1; map.list[0] = 9; map.list.pop();
            if n == 1 { print(n); }
        })",
                2, InstructionSet::Baseline};
    EXPECT_EQ(crowd.step(), 1U);
    EXPECT_EQ(crowd.state_of(1), " n=i1 list=[i7,i5,] map={fresh:i1,list:[i9,],}");
}

TEST(Lanes, GiveTheRemainderOfTheCLibrary) {
    const std::string script = R"(
        let a = (row() - 60) * 0.37; let b = 0.1 * 1.9 ** (row() % 60 - 40); let rest = 0.0;
        fn update(dt) { rest = a % b + (b * 3) % b - (b * 1048575.0) % -b; a *= 1.7; b += b * dt / 3.0; })";
    Crowd plain{script, vm::lane_count, std::nullopt};
    Crowd batched{script, vm::lane_count, vm::best_instruction_set()};
    for (int frame = 0; frame < 40; ++frame) {
        plain.step();
        ASSERT_EQ(batched.step(), vm::lane_count);
        for (std::size_t row = 0; row < vm::lane_count; ++row) {
            ASSERT_TRUE(batched.surely_agrees(plain, row)) << batched.state_of(row) << " for" << plain.state_of(row);
        }
    }
}

TEST(Lanes, LoseAFewRunsToAResultWhoseTypeKeepsChangingAndThenNone) {
    Crowd crowd{"let t = 0.0; fn update(dt) { t += setting(0) ?? 1.0; }", 4, InstructionSet::Baseline};
    std::size_t finished = 0;
    for (int frame = 0; frame < 40; ++frame) finished += crowd.step();
    EXPECT_EQ(finished, 4U * (40 - 2));
}

TEST(Lanes, StopTryingWhileAScriptKeepsDroppingOutAndThenRecover) {
    Crowd crowd{"let n = 0; fn update(dt) { n += 1; if n <= 20 { print(n); } }", 4, InstructionSet::Baseline};
    for (int frame = 0; frame < 20; ++frame) EXPECT_EQ(crowd.step(), 0U);
    EXPECT_EQ(crowd.step(), 0U);
    for (int frame = 0; frame < 20; ++frame) crowd.step();
    EXPECT_EQ(crowd.step(), 4U);
}

TEST(Lanes, PassTheOperationLimitInExactlyTheRowsThatTheInterpreterDoes) {
    const std::string script = "let n = row(); fn f() { n += 0; } fn update(dt) { for k in 0..n { f(); } }";
    Crowd crowd{script, 20, InstructionSet::Baseline, {.operations = 20}};
    crowd.step();
    EXPECT_EQ(crowd.state_of(10), " n=i10");
    EXPECT_EQ(crowd.state_of(11), "OperationLimit n=i11");
}

} // namespace
} // namespace troupe::rhai
