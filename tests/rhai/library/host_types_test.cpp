#include "rhai/library/library_fixture.hpp"
#include "troupe/vm/objects.hpp"

namespace troupe::rhai {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using vm::Call;
using vm::Type;
using vm::Value;

struct Purse final : vm::ForeignData {
    explicit Purse(std::int64_t count) : coins(count) {}
    [[nodiscard]] std::string_view type_name() const override { return "Purse"; }
    [[nodiscard]] std::unique_ptr<ForeignData> clone() const override { return std::make_unique<Purse>(*this); }

    std::int64_t coins;
};

std::int64_t coins_in(const Value& purse) {
    return static_cast<const Purse&>(*purse.as<vm::Foreign>().data).coins;
}

Value make_purse(const Call& call, std::int64_t coins) {
    return vm::make_foreign(call.machine.heap(), std::make_unique<Purse>(coins));
}

Value fill_purse(const Call& call, std::int64_t coins) {
    static_cast<Purse&>(*call.machine.edit<vm::Foreign>(call[0]).data).coins = coins;
    return {};
}

class HostTypes : public LibraryFixture {
protected:
    HostTypes() {
        add("purse", {number}, [](const Call& call) { return make_purse(call, call[0].as_int()); });
        add("get$coins", {purse}, [](const Call& call) { return Value::integer(coins_in(call[0])); });
    }

    void add(std::string name, std::vector<vm::Parameter> parameters, Value (*body)(const Call&)) {
        natives.add({.name = std::move(name), .parameters = std::move(parameters), .run = body});
    }

    const vm::Parameter purse{"purse", Type::Foreign, &typeid(Purse)};
    const vm::Parameter number{"number", Type::Int};
};

TEST_F(HostTypes, GettersAndSettersAreProperties) {
    EXPECT_EQ(run("purse(3).coins"), "3");
    EXPECT_THAT(run("purse(3).coin"), HasSubstr("did you mean `coins`?"));
    EXPECT_THAT(run("let p = purse(3); p.coins = 4;"), HasSubstr("no property `coins` that can be set"));

    add("set$coins", {purse, number}, [](const Call& call) { return fill_purse(call, call[1].as_int()); });
    EXPECT_EQ(run("let p = purse(3); let q = p; p.coins += 4; [p.coins, q.coins]"), "[7, 3]");
    EXPECT_THAT(run("let p = purse(3); p.coins = true;"), HasSubstr("`coins` of Purse cannot be set to bool"));
}

TEST_F(HostTypes, IndexersReadAndWrite) {
    EXPECT_THAT(run("purse(3)[0]"), StartsWith("IndexingType"));
    add("index$get", {purse, number},
        [](const Call& call) { return Value::integer(coins_in(call[0]) / call[1].as_int()); });
    add("index$set", {purse, number, number},
        [](const Call& call) { return fill_purse(call, call[1].as_int() * call[2].as_int()); });
    EXPECT_EQ(run("let p = purse(30); p[10] += 1; [p[5], p.coins]"), "[8, 40]");
}

TEST_F(HostTypes, OperatorsAreNativesNamedByTheirSymbols) {
    EXPECT_THAT(run("purse(1) == purse(1)"), HasSubstr("`==` is not defined for Purse and Purse"));
    EXPECT_EQ(run("[purse(1) == 1, purse(1) != 1]"), "[false, true]");

    add("==", {purse, purse}, [](const Call& call) { return Value::boolean(coins_in(call[0]) == coins_in(call[1])); });
    add("+", {purse, number}, [](const Call& call) { return make_purse(call, coins_in(call[0]) + call[1].as_int()); });
    add("*=", {purse, number}, [](const Call& call) { return fill_purse(call, coins_in(call[0]) * call[1].as_int()); });
    EXPECT_EQ(run("let p = purse(1) + 1; p += 1; p *= 2; [p.coins, p != purse(6), p in [1, purse(6)]]"),
              "[6, false, true]");
}

TEST_F(HostTypes, TextIsTheTypesNameUntilTheHostGivesOne) {
    const std::string texts = "let p = purse(2); [type_of(p), `${p}`, `${[p]}`, p.to_debug()]";
    EXPECT_EQ(run(texts), R"(["Purse", "Purse", "[Purse]", "Purse"])");
    add("to_string", {purse}, [](const Call& call) { return vm::make_string(call.machine.heap(), "coins"); });
    EXPECT_EQ(run(texts), R"(["Purse", "coins", "[coins]", "coins"])");
    add("to_debug", {purse}, [](const Call& call) { return vm::make_string(call.machine.heap(), "<coins>"); });
    EXPECT_EQ(run(texts), R"(["Purse", "coins", "[<coins>]", "<coins>"])");
}

TEST_F(HostTypes, VectorsAndEntitiesAreNamedPrintedAndCompared) {
    add("vector", {}, [](const Call& /*call*/) { return Value::vec3({1, 0.1F, -2.5e20F}); });
    add("entity", {number},
        [](const Call& call) { return Value::entity({static_cast<std::uint64_t>(call[0].as_int())}); });
    EXPECT_EQ(run("[type_of(vector()), type_of(entity(7)), `${vector()}`, entity(7)]"),
              R"x(["Vec3", "Entity", "(1.0, 0.1, -2.5e20)", Entity(7)])x");
    EXPECT_EQ(run("[[vector()] == [vector()], vector() == 1, entity(1) in [entity(2)], entity(1) < entity(2)]"),
              "[true, false, false, true]");
    EXPECT_EQ(run("#{ v: vector() }.to_json()"), R"("{\"v\":[1.0,0.1,-2.5e20]}")");
}

} // namespace
} // namespace troupe::rhai
