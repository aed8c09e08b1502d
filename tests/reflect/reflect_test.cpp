#include "troupe/base/math.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/ron/parse.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

namespace troupe {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

enum class Team : std::uint8_t { Red, Blue = 200 };

struct Capsule {
    float radius = 0.5F;
    float height = 2;
};
struct Door {
    bool locked = false;
    int key = 0;
};
struct Mesh {};
using Shape = std::variant<Mesh, Vec3, float, Capsule, Door>;

struct Asset {
    std::string path;
};

struct Script {
    Asset source;
    bool enabled = false;
    ron::Value props = ron::Value::map({});
    std::string state = "idle";
};

struct Scripts {
    std::vector<Script> list;
};

struct Thing {
    std::int8_t small = 0;
    std::uint16_t count = 0;
    std::int64_t wide = 0;
    std::uint64_t seed = 0;
    float speed = 1;
    double precise = 0;
    std::string label;
    Vec3 at;
    Quat turn;
    Entity target;
    std::array<float, 2> size{1, 1};
    Team team = Team::Red;
    Shape shape;
    Door door{.key = 7};
    std::optional<std::optional<int>> maybe;
    std::vector<Door> doors;
    std::unordered_map<std::string, int> scores;
    std::map<std::string, std::vector<Door>> rooms;
};

struct Tree {
    std::vector<Tree> children;
};

std::expected<void, std::string> read_asset(Asset& asset, const ron::Value& value) {
    const ron::Value* path = value.is_struct() ? value.find("path") : &value;
    if (path == nullptr || !path->as_string()) return std::unexpected{"expected a path"};
    asset.path = path->text();
    return {};
}

void declare_scripts(TypeRegistry& types) {
    types.add<Scripts>("Scripts").transparent<&Scripts::list>();
    types.add<Script>("Script")
        .addable()
        .alias("Behaviour")
        .field<&Script::source>("source")
        .field<&Script::enabled>("enabled", {.always_written = true})
        .field<&Script::props>("props")
        .field<&Script::state>("state", {.transient = true})
        .after_read([](Script& script, GivenFields given) {
            if (given("source") && !given("enabled")) script.enabled = true;
        });
    types.describe<Asset>("Asset").codec(read_asset,
                                         [](const Asset& asset, ron::Visitor& visitor) { visitor.string(asset.path); });
}

void declare_thing(TypeRegistry& types) {
    types.add<Thing>("Thing")
        .field<&Thing::small>("small")
        .field<&Thing::count>("count")
        .field<&Thing::wide>("wide")
        .field<&Thing::seed>("seed")
        .field<&Thing::speed>("speed")
        .field<&Thing::precise>("precise")
        .field<&Thing::label>("label")
        .field<&Thing::at>("at")
        .field<&Thing::turn>("turn")
        .field<&Thing::target>("target")
        .field<&Thing::size>("size")
        .field<&Thing::team>("team")
        .field<&Thing::shape>("shape")
        .field<&Thing::door>("door")
        .field<&Thing::maybe>("maybe")
        .field<&Thing::doors>("doors")
        .field<&Thing::scores>("scores")
        .field<&Thing::rooms>("rooms");
    types.describe<Team>("Team").variant("Red", Team::Red).variant("Blue", Team::Blue);
    types.describe<Door>("Door").field<&Door::locked>("locked").field<&Door::key>("key");
    types.describe<Capsule>("Capsule").positional().field<&Capsule::radius>("radius").field<&Capsule::height>("height");
    types.describe<Shape>("Shape")
        .variant<Mesh>("Mesh")
        .variant<Vec3>("Box")
        .variant<float>("Sphere")
        .variant<Capsule>("Capsule")
        .variant<Door>("Gate");
}

ron::Value value_of(std::string text) {
    return ron::parse(SourceFile{"a.ron", std::move(text)}).value();
}

class Reflect : public ::testing::Test {
protected:
    Reflect() {
        declare_thing(types);
        declare_scripts(types);
    }

    template <class T>
    ReadProblems read(T& object, std::string text) {
        return types.find<T>()->read(&object, value_of(std::move(text)));
    }

    /// What differs from a default value.
    template <class T>
    std::string changes(const T& object) {
        return types.find<T>()->to_text(&object, ron::Style::Compact, true);
    }

    /// The value at `path`, or the problem.
    template <class T>
    std::string get(const T& object, std::string_view path) {
        const auto found = types.find<T>()->get(&object, path);
        return found ? ron::write(*found) : found.error().text();
    }

    /// The problem, if any.
    template <class T>
    std::string set(T& object, std::string_view path, std::string text) {
        return types.find<T>()->set(&object, path, value_of(std::move(text))).error_or(ReadProblem{}).text();
    }

    TypeRegistry types;
    Thing thing;
    Script script;
};

} // namespace

TEST_F(Reflect, EveryKindOfFieldSurvivesSavingAndLoading) {
    const std::string text =
        R"((small: -128, count: 65535, wide: -9223372036854775808, seed: 18446744073709551615, speed: 0.1, )"
        R"(precise: -0.0, label: "Épée 龍", at: (inf, -inf, NaN), turn: (0.0, 1.0, 0.0, 0.0), target: 9, )"
        R"(size: (2.0, 3.5), team: Blue, shape: Box((1.0, 2.0, 3.0)), door: (key: 0), maybe: Some(None), )"
        R"(doors: [(), (locked: true)], scores: {"a": 1, "b": 2, "c": 3}, rooms: {"hall": [(key: 1)]}))";
    ASSERT_THAT(read(thing, text), IsEmpty());
    EXPECT_EQ(thing.small, -128);
    EXPECT_EQ(thing.speed, 0.1F);
    EXPECT_EQ(thing.team, Team::Blue);
    EXPECT_EQ(thing.rooms.at("hall").at(0).key, 1);
    EXPECT_EQ(changes(thing), text);

    const TypeInfo& type = *types.find<Thing>();
    Thing loaded;
    EXPECT_FALSE(type.equal(&loaded, &thing));
    ASSERT_THAT(read(loaded, type.to_text(&thing, ron::Style::Pretty)), IsEmpty());
    EXPECT_TRUE(type.equal(&loaded, &thing));
}

TEST_F(Reflect, EachSpellingOfAValueIsAccepted) {
    const std::initializer_list<std::pair<const char*, const char*>> spellings{
        {"Thing(speed: 2)", "(speed: 2.0)"},
        {"Thing", "()"},
        {R"({"team": "Blue"})", "(team: Blue)"},
        {"(maybe: 3)", "(maybe: Some(Some(3)))"},
        {"(count: Some(3))", "(count: 3)"},
        {"(at: [1, 2, 3], size: [4, 5])", "(at: (1.0, 2.0, 3.0), size: (4.0, 5.0))"},
        {"(at: Vec3(y: 2), turn: (x: 1, w: 0))", "(at: (0.0, 2.0, 0.0), turn: (1.0, 0.0, 0.0, 0.0))"},
        {"(scores: (z: 1, a: 2))", R"((scores: {"a": 2, "z": 1}))"},
        {"(shape: Sphere(1))", "(shape: Sphere(1.0))"},
        {"(shape: Box(1, 2, 3))", "(shape: Box((1.0, 2.0, 3.0)))"},
        {"(shape: Capsule(1, 3))", "(shape: Capsule(1.0, 3.0))"},
        {"(shape: Capsule(height: 3))", "(shape: Capsule(0.5, 3.0))"},
        {"(shape: Gate(locked: true))", "(shape: Gate(locked: true))"},
        {"(shape: Sphere(1), shape: Mesh)", "()"}};
    for (const auto& [text, saved] : spellings) {
        Thing fresh;
        EXPECT_THAT(read(fresh, text), IsEmpty()) << text;
        EXPECT_EQ(changes(fresh), saved);
    }
}

TEST_F(Reflect, AReadMergesStructsAndReplacesCollections) {
    ASSERT_THAT(read(thing, R"((count: 1, door: (key: 2), shape: Gate(key: 3), doors: [(key: 4)], scores: {"a": 5}))"),
                IsEmpty());
    ASSERT_THAT(read(thing, R"((door: (locked: true), shape: Gate(locked: true), doors: [()], scores: {"b": 6}))"),
                IsEmpty());
    EXPECT_EQ(changes(thing), "(count: 1, shape: Gate(locked: true, key: 3), door: (locked: true, key: 2), "
                              R"(doors: [()], scores: {"b": 6}))");
}

TEST_F(Reflect, AnUnknownFieldIsSkippedAndItsNearestNameOffered) {
    const SourceFile file{"a.ron", "(\n  speeed: 2, doors: [(kye: 1, locked: true)])"};
    const ReadProblems problems = types.find<Thing>()->read(&thing, ron::parse(file).value());
    ASSERT_EQ(problems.size(), 2U);
    EXPECT_FALSE(has_bad_value(problems));
    EXPECT_EQ(problems[0].locate(file).code, "UnknownField");
    EXPECT_EQ(render(problems[0].locate(file)), "a.ron:2:3: error: `Thing` has no field `speeed`\n"
                                                "    2 |   speeed: 2, doors: [(kye: 1, locked: true)])\n"
                                                "      |   ^^^^^^ did you mean `speed`?");
    EXPECT_EQ(changes(thing), "(doors: [(locked: true)])");
}

TEST_F(Reflect, ABadValueIsLocatedAndLeavesOnlyItsFieldUnread) {
    struct Fault {
        std::string field;
        std::string culprit;
        std::string message;
    };
    const std::initializer_list<Fault> faults{{"small: 128", "128", "from -128 to 127"},
                                              {"small: -129", "-129", "out of range"},
                                              {"seed: -1", "-1", "out of range"},
                                              {"wide: 9223372036854775808", "9223372036854775808", "out of range"},
                                              {"wide: 1.0", "1.0", "expected an integer for `wide`, found a float"},
                                              {"speed: 1e39", "1e39", "too large"},
                                              {"label: fast", "fast", "expected a string"},
                                              {"at: (1, 2)", "(1, 2)", "expected 3 values, found 2"},
                                              {"at: (1, 2, true)", "true", "expected a number"},
                                              {"size: (5, None)", "None", "expected a number"},
                                              {"target: -1", "-1", "entity"},
                                              {"team: Bleu", "Bleu", "did you mean `Blue`?"},
                                              {"team: 1", "1", "`Red`, `Blue`"},
                                              {"team: Blue(1)", "Blue(1)", "takes no values"},
                                              {"shape: Sphere", "Sphere", "`Sphere(...)`"},
                                              {"shape: Sphere(1, 2)", "Sphere(1, 2)", "expected 1 value,"},
                                              {"shape: Gate(key: 'k')", "'k'", "expected an integer"},
                                              {"door: Gate(key: 1)", "Gate(key: 1)", "expected `Door`, found `Gate`"},
                                              {"door: 3", "3", "(locked: ..., key: ...)"},
                                              {"maybe: Some([])", "[]", "expected an integer"},
                                              {"doors: [(), 3]", "3", "expected `Door`"},
                                              {"scores: {1: 2}", "1", "a string as the key"}};
    for (const auto& [field, culprit, message] : faults) {
        SCOPED_TRACE(field);
        Thing fresh;
        const std::string text = "(" + field + ", count: 4)";
        const ReadProblems problems = read(fresh, text);
        ASSERT_EQ(problems.size(), 1U);
        EXPECT_TRUE(has_bad_value(problems));
        EXPECT_EQ(text.substr(problems[0].span.offset, problems[0].span.length), culprit);
        EXPECT_THAT(problems[0].text(), HasSubstr(message));
        EXPECT_EQ(changes(fresh), "(count: 4)");
    }
}

TEST_F(Reflect, AHookSeesWhichFieldsWereGiven) {
    Scripts scripts;
    ASSERT_THAT(read(scripts, R"([(source: "a"), (source: (path: "b"), enabled: false), ()])"), IsEmpty());
    EXPECT_EQ(changes(scripts), R"([(source: "a", enabled: true), (source: "b", enabled: false), (enabled: false)])");
    EXPECT_EQ(set(scripts, "2.source", R"("c")"), "");
    EXPECT_TRUE(scripts.list[2].enabled);
    EXPECT_EQ(set(scripts, "2.source", "3"), "expected a path");
}

TEST_F(Reflect, ATransientFieldIsSeenButNeitherSavedNorSet) {
    EXPECT_EQ(get(script, "state"), R"("idle")");
    EXPECT_EQ(types.find<Script>()->to_text(&script), R"((source: "", enabled: false, props: {}))");
    EXPECT_THAT(set(script, "state", R"("ready")"), HasSubstr("read-only"));
    EXPECT_TRUE(has_bad_value(read(script, R"((state: "ready"))")));
    EXPECT_EQ(script.state, "idle");
}

TEST_F(Reflect, ABaselineLeavesWhatMustBeMergedIntoIt) {
    Thing prefab{.count = 3, .shape = Door{true, 1}};
    thing.shape = Door{true, 0};
    const TypeInfo& type = *types.find<Thing>();
    const ron::Value difference = type.to_value(&thing, {.baseline = &prefab});
    EXPECT_EQ(ron::write(difference), "(count: 0, shape: Gate(key: 0))");
    ASSERT_THAT(type.read(&prefab, difference), IsEmpty());
    EXPECT_TRUE(type.equal(&prefab, &thing));
}

TEST_F(Reflect, APathReachesIntoEveryKindOfValue) {
    ASSERT_THAT(read(thing, R"((shape: Capsule(1, 2), rooms: {"hall": [(), ()]}))"), IsEmpty());
    for (const char* path : {"rooms.hall.1.key", "door.key", "scores.new"}) {
        EXPECT_EQ(set(thing, path, "5"), "") << path;
        EXPECT_EQ(get(thing, path), "5");
    }
    for (const char* path : {"at.y", "turn.3", "size.1", "shape.height"}) {
        EXPECT_EQ(set(thing, path, "5"), "") << path;
        EXPECT_EQ(get(thing, path), "5.0");
    }
    EXPECT_EQ(thing.rooms.at("hall")[1].key, 5);
    EXPECT_EQ(thing.turn.w, 5);
    EXPECT_EQ(get(thing, "shape"), "Capsule(1.0, 5.0)");
    EXPECT_EQ(get(thing.door, ""), "(locked: false, key: 5)");
}

TEST_F(Reflect, APathReachesIntoARawValue) {
    EXPECT_EQ(set(script, "props.route", "[(x: 1), Some((x: 2))]"), "");
    EXPECT_EQ(set(script, "props.route.1.x", "Far"), "");
    EXPECT_EQ(get(script, "props.route.0.x"), "1");
    EXPECT_THAT(set(script, "props.missing.x", "1"), HasSubstr("there is no `missing`"));
    EXPECT_EQ(get(script, "props"), R"({"route": [(x: 1), Some((x: Far))]})");
    EXPECT_EQ(set(script, "props.at", "(1, 2, 3)"), "");
    EXPECT_EQ(set(script, "props.at.z", "5"), "");
    EXPECT_EQ(get(script, "props.at.y"), "2");
    EXPECT_EQ(get(script, "props.at"), "(1, 2, 5)");
    EXPECT_THAT(set(script, "props.at.w", "1"), HasSubstr("there is no `w`"));
}

TEST_F(Reflect, ABadPathOrValueChangesNothing) {
    EXPECT_THAT(get(thing, "door.lockd"), HasSubstr("did you mean `locked`?"));
    for (const char* path : {"nope", "at.3", "at.", ".at", "size.2", "size.-1", "doors.0", "count.x", "maybe.x",
                             "shape.radius", "rooms.hall.0", "size.99999999999999999999"}) {
        EXPECT_FALSE(types.find<Thing>()->get(&thing, path)) << path;
        EXPECT_NE(set(thing, path, "1"), "") << path;
    }
    EXPECT_NE(set(thing, "scores.new", "true"), "");
    EXPECT_NE(set(thing, "door", "(locked: true, key: 1.5)"), "");
    EXPECT_NE(set(thing, "door", "(locked: true, kye: 1)"), "");
    EXPECT_THAT(set(thing, std::string(256, '.'), "1"), HasSubstr("at most 256 steps"));
    EXPECT_EQ(changes(thing), "()");
}

TEST_F(Reflect, ATypeMayContainItself) {
    types.add<Tree>("Tree").field<&Tree::children>("children");
    Tree tree;
    ASSERT_THAT(read(tree, "(children: [(), (children: [()])])"), IsEmpty());
    EXPECT_EQ(get(tree, "children.1.children"), "[(children: [])]");
}

TEST_F(Reflect, AnObjectOwnsAValueOfARunTimeType) {
    Object first{*types.find("Thing")};
    EXPECT_EQ(static_cast<Thing*>(first.data())->door.key, 7);
    static_cast<Thing*>(first.data())->label = "long enough to live on the heap";
    const Object second = first;
    first = Object{*types.find("Script")};
    EXPECT_EQ(first.type().name, "Script");
    EXPECT_EQ(static_cast<const Thing*>(second.data())->label, "long enough to live on the heap");
}

TEST_F(Reflect, AComponentIsFoundByNameAliasOrType) {
    const TypeInfo* type = types.find<Script>();
    EXPECT_TRUE(type->addable);
    EXPECT_EQ(types.find("Behaviour"), type);
    EXPECT_EQ(types.find("script"), nullptr);
    EXPECT_EQ(types.find_ignoring_case("script"), type);
    EXPECT_EQ(types.find_ignoring_case("BEHAVIOUR"), type);
    EXPECT_EQ(types.suggest("Thnig"), "did you mean `Thing`?");
    EXPECT_THAT(types.components(), ElementsAre(types.find<Thing>(), types.find<Scripts>(), type));
    EXPECT_TRUE(types.is_registered<Door>());
    EXPECT_FALSE(types.is_registered("Door"));
    EXPECT_FALSE(types.is_registered<Tree>());
}

TEST_F(Reflect, ARemovedTypeIsUnknownUntilItIsDeclaredAgain) {
    std::vector<std::string> events;
    types.on_add([&](const TypeInfo& type) { events.push_back("add " + type.name); });
    types.on_remove([&](const TypeInfo& type) { events.push_back("remove " + type.name); });
    EXPECT_TRUE(types.remove("Behaviour"));
    EXPECT_FALSE(types.remove("Script"));
    EXPECT_FALSE(types.is_registered<Script>());
    Scripts scripts;
    EXPECT_THAT(set(scripts, "", "[(enabled: true)]"), HasSubstr("not been declared"));

    types.add<Script>("Script").field<&Script::enabled>("enabled");
    EXPECT_EQ(set(scripts, "", "[(enabled: true)]"), "");
    EXPECT_FALSE(types.is_registered("Behaviour"));
    EXPECT_THAT(events, ElementsAre("remove Script", "add Script"));
}

TEST_F(Reflect, ANameCannotBeTakenTwiceOrBeUnwritable) {
    EXPECT_THROW(types.add<Tree>("Behaviour"), std::invalid_argument);
    EXPECT_FALSE(types.is_registered<Tree>());
    TypeBuilder<Tree> tree = types.add<Tree>("Tree").field<&Tree::children>("children");
    EXPECT_THROW(tree.alias("Thing"), std::invalid_argument);
    EXPECT_THROW(tree.field<&Tree::children>("children"), std::invalid_argument);
    EXPECT_THROW(tree.field<&Tree::children>("two words"), std::invalid_argument);
}

} // namespace troupe
