#include "troupe/vm/column.hpp"
#include "troupe/vm/fault.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/literals.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace troupe::vm {
namespace {

/// Counts how many of its kind are alive.
class Witness final : public ForeignData {
public:
    explicit Witness(int& alive) : alive_(alive) { ++alive_; }
    ~Witness() override { --alive_; }
    [[nodiscard]] std::string_view type_name() const override { return "Witness"; }
    [[nodiscard]] std::unique_ptr<ForeignData> clone() const override { return std::make_unique<Witness>(alive_); }

private:
    int& alive_;
};

class Values : public ::testing::Test {
protected:
    Value array_of(std::initializer_list<Value> items) { return Array::copy_of(heap, items); }
    Value witness() { return make_foreign(heap, std::make_unique<Witness>(alive)); }

    int alive = 0;
    Allowance allowance{Limits{}};
    Heap heap{allowance};
    Literals literals;
};

template <class Action>
std::string code_of_fault(const Action& action) {
    try {
        action();
    } catch (const Fault& fault) {
        return fault.code;
    }
    return "none";
}

TEST_F(Values, ACopySharesItsContainerUntilOneSideEditsIt) {
    const Value original = array_of({Value::integer(1)});
    Value copy = original;
    EXPECT_EQ(copy.object(), original.object());

    copy.edit<Array>(heap).push(Value::integer(2));
    EXPECT_EQ(original.as<Array>().size(), 1U);
    EXPECT_EQ(copy.as<Array>().size(), 2U);

    const Object* before = copy.object();
    copy.edit<Array>(heap).push(Value::integer(3));
    EXPECT_EQ(copy.object(), before);
}

TEST_F(Values, AStringCanBeAppendedToItself) {
    Value text = make_string(heap, "né");
    for (int doubling = 0; doubling < 8; ++doubling) append(heap, text, text_of(text));
    EXPECT_EQ(text.as<String>().size, 3U * 256);
    EXPECT_EQ(text.as<String>().code_points, 2U * 256);
    EXPECT_TRUE(text_of(text).ends_with("néné"));
}

TEST_F(Values, AFrozenValueIsNeverCountedAndIsCopiedOnWrite) {
    Value map = Map::make(heap);
    map.edit<Map>(heap).at(make_string(heap, "list").as<String>()) = array_of({make_string(heap, "a")});
    const Value frozen = literals.freeze(map).value();
    EXPECT_FALSE(frozen.is_counted());
    EXPECT_TRUE(literals.is_interned(frozen.as<Map>().find("list")->as<Array>().items()[0]));

    Value copy = frozen;
    copy.edit<Map>(heap).at(literals.string("more").as<String>()) = Value::integer(1);
    EXPECT_EQ(frozen.as<Map>().size(), 1U);
    EXPECT_EQ(copy.as<Map>().size(), 2U);
    EXPECT_FALSE(literals.freeze(array_of({witness()})));
}

TEST_F(Values, AMapAgreesWithTheStandardOneUnderRandomEdits) {
    std::mt19937 random{1};
    std::map<std::string, std::int64_t> model;
    Value map = Map::make(heap);
    Value snapshot;
    for (std::int64_t edit = 0; edit < 20'000; ++edit) {
        const std::string name = std::to_string(random() % 300);
        const Value key = make_string(heap, name);
        if (edit % 97 == 0) snapshot = map;
        if (random() % 2 == 0) {
            map.edit<Map>(heap).at(key.as<String>()) = Value::integer(edit);
            model[name] = edit;
        } else {
            ASSERT_EQ(map.edit<Map>(heap).erase(key.as<String>()).is(Type::Int), model.erase(name) == 1);
        }
    }
    std::vector<std::pair<const std::string, std::int64_t>> entries;
    for (const std::uint32_t slot : map.as<Map>().sorted_slots()) {
        const std::string_view key = map.as<Map>().key(slot).view();
        entries.emplace_back(key, map.as<Map>().find(key)->as_int());
    }
    EXPECT_TRUE(std::ranges::equal(entries, model));
}

TEST_F(Values, DroppingADeeplyNestedValueTakesBoundedStack) {
    Value nested = witness();
    for (int depth = 0; depth < 300'000; ++depth) nested = array_of({nested});
    nested = {};
    EXPECT_EQ(alive, 0);
}

TEST_F(Values, ACycleIsFreedWithItsOwnerAndNoOther) {
    for (const std::uint32_t owner : {1U, 2U}) {
        const Value cell = heap.make_cell({}, owner);
        content_of(cell) = array_of({cell, witness()});
    }
    EXPECT_EQ(alive, 2);
    heap.break_cycles(1);
    EXPECT_EQ(alive, 1);
}

TEST_F(Values, OneValueMayBeExactlyAsLargeAsTheLimit) {
    Allowance small{Limits{.value_bytes = 1600}};
    Heap own{small};
    Value array = Array::make(own);
    array.edit<Array>(own).resize(100);
    EXPECT_EQ(code_of_fault([&] { array.edit<Array>(own).push({}); }), "ValueSizeLimit");
    EXPECT_EQ(array.as<Array>().size(), 100U);
}

TEST_F(Values, HeapsShareAnAllowanceThatGrowsWithTheInstances) {
    Allowance small{Limits{.heap_bytes = 10'000, .heap_bytes_per_instance = 1'000}};
    Heap first{small};
    Heap second{small};
    const Value held = Blob::make(first, 6'000);
    const auto take_more = [&] { const Value more = Blob::make(second, 6'000); };
    EXPECT_EQ(code_of_fault(take_more), "HeapLimit");
    small.set_instances(5);
    EXPECT_EQ(code_of_fault(take_more), "none");
}

TEST_F(Values, AColumnTakesNoRoomWhileItsRowsAgreeAndIsTypedWhileTheirTypesDo) {
    const Mask rows{1, 1};
    const Column::Owner owner{rows, 2, literals, heap};
    Column column;
    column.set(0, Value::number(1.5), {rows, 1, literals, heap});
    column.set(1, Value::number(1.5), owner);
    EXPECT_TRUE(column.is_uniform());

    column.set(1, Value::number(2.5), owner);
    EXPECT_EQ(column.storage().size(), lane_count * sizeof(double));

    column.set(0, Value::integer(7), owner);
    EXPECT_EQ(column.layout(), Layout::Boxed);
    EXPECT_EQ(column.get(1, heap).as_float(), 2.5);

    column.set(1, Value::integer(8), owner);
    column.narrow(owner);
    EXPECT_EQ(column.layout(), Layout::Int);
    EXPECT_EQ(column.get(0, heap).as_int(), 7);
    column.clear(heap);
    EXPECT_EQ(allowance.used(), 0U);
}

TEST_F(Values, AColumnOfLikeArraysIsSpreadOverColumnsUntilOneDiffers) {
    const Mask rows{1, 1};
    const Column::Owner owner{rows, 2, literals, heap};
    const auto array = [&](std::initializer_list<Value> items) { return Array::copy_of(heap, items); };
    const auto size_in = [&](const Column& column, std::size_t row) {
        return column.get(row, heap).as<Array>().size();
    };
    Column column;
    column.set(0, array({Value::integer(1), Value::number(0.5)}), owner);
    column.set(1, array({Value::integer(2), Value::number(0.5)}), owner);
    ASSERT_TRUE(column.spread(owner));
    EXPECT_EQ(column.parts()[0].layout(), Layout::Int);
    EXPECT_TRUE(column.parts()[1].is_uniform());
    EXPECT_EQ(column.get(1, heap).as<Array>().items()[0].as_int(), 2);

    column.set(1, array({Value::integer(3)}), owner);
    EXPECT_EQ(column.layout(), Layout::Boxed);
    EXPECT_EQ(size_in(column, 0), 2U);
    EXPECT_EQ(size_in(column, 1), 1U);
    EXPECT_FALSE(column.spread(owner));
    column.clear(heap);
}

} // namespace
} // namespace troupe::vm
