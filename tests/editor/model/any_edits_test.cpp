// Random edits of random, untidy files.

#include "editor/model/editing.hpp"
#include "troupe/assets/entity_reader.hpp"
#include "troupe/assets/scene_files.hpp"
#include "troupe/player/modules.hpp"

#include <algorithm>
#include <format>
#include <random>

namespace troupe::editor::model {
namespace {

using Choices = std::initializer_list<std::string_view>;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class Range>
    auto pick(const Range& range) {
        return *(std::begin(range) + below(std::size(range)));
    }
    std::string word(Choices choices) { return std::string{pick(choices)}; }

private:
    std::mt19937 engine_;
};

class UntidyFile {
public:
    explicit UntidyFile(Dice& dice)
        : dice_(dice), indent_(dice.word({"    ", "\t", "  "})), line_ends_(dice.below(3)) {}

    std::string scene() {
        std::vector<std::string> fields;
        if (dice_.one_in(2)) fields.emplace_back("version: 1");
        if (!dice_.one_in(12)) fields.push_back("entities: " + entities(1, 5));
        std::string text = dice_.word({"", "", "\xEF\xBB\xBF"});
        text += dice_.word({"", "// top\n", "#![enable(implicit_some)]\n"});
        text += dice_.word({"", "Scene"});
        text += group("()", fields, 0);
        return text + dice_.word({"\n", "", " // end"});
    }

private:
    std::string line_end() { return line_ends_ == 0 || (line_ends_ == 1 && dice_.one_in(2)) ? "\n" : "\r\n"; }

    std::string new_line(std::size_t depth) {
        std::string text = dice_.one_in(6) ? " // ] after, " : "";
        text += line_end();
        std::string margin;
        for (std::size_t level = 0; level < depth; ++level) margin += indent_;
        if (dice_.one_in(8)) text += margin + "// (above)" + line_end();
        if (dice_.one_in(10)) text += line_end();
        return text + margin;
    }

    std::string gap() { return dice_.one_in(8) ? dice_.word({"/* , */", " /* a\n\n /* b */ */ ", "  "}) : ""; }

    std::string group(std::string_view brackets, const std::vector<std::string>& items, std::size_t depth) {
        const bool is_tall = dice_.one_in(2);
        const auto breaks = [&] { return is_tall != dice_.one_in(10); };
        std::string text{brackets.front()};
        for (const std::string& item : items) {
            text += breaks() ? new_line(depth + 1) : dice_.word({" ", ""});
            text += gap() + item;
            text += gap();
            if (&item != &items.back() || dice_.one_in(2)) text += ",";
        }
        if (breaks()) text += new_line(depth);
        return text + brackets.back();
    }

    std::string maybe_some(const std::string& text) { return dice_.one_in(8) ? "Some(" + text + ")" : text; }

    std::vector<std::string> some_of(Choices choices) {
        std::vector<std::string> chosen(dice_.below(4));
        for (std::string& item : chosen) item = dice_.word(choices);
        return chosen;
    }

    std::string component(std::size_t depth) {
        const auto fields = [&](Choices choices) { return maybe_some(group("()", some_of(choices), depth)); };
        switch (dice_.below(9)) {
        case 0:
        case 1:
            return "\"Transform\": " +
                   fields({"translation: (1, 2.50, 0x3)", "scale: [2.0, 2.0, 2.0]", "translation: (y: 4)",
                           "rotation: (0, 0.6, 0, 0.8)", "scale: Vec3(1, 2, 1)", "size: 1"});
        case 2:
            return "\"Script\": " +
                   fields({R"(source: "a.rhai")", R"(source: (path: "b.lua", uid: "7"))", "enabled: false",
                           R"(props: {"speed": 1, "speed": 3.0})", "props: (note: \"two\n  lines\")"});
        case 3:
            return "\"Scripts\": " +
                   group("[]", some_of({R"((source: "a.rhai"))", "()", R"((props: {"a": [1]}))"}), depth);
        case 4: return "\"Health\": " + fields({"max: 5", "current: Some(1e1)", "max: \"bad\""});
        case 5: return "\"Node\": " + fields({R"(name: "Inner")", "visible: false"});
        case 6:
            return "\"Collider\": " +
                   fields({"shape: Box(1, 2, 3)", "shape: Sphere(0.5)", "shape: \"Mesh\"", "sensor: true"});
        default:
            return dice_.word(
                {R"("Health": None)", R"(MeshRenderer: None)", R"("Mystery": (a: [1]))", R"("Transform": None)",
                 R"("MeshRenderer": {"mesh": Some("m.glb"), "color": (1, 0, 0, 1)})", R"("Health": Health)",
                 R"("PhysicsBodyData": (mass: 2))", R"("Transform": (scale: (NaN, 1, 1)))"});
        }
    }

    std::string entity(std::size_t depth) {
        if (dice_.one_in(30)) return dice_.word({"5", "None", "Some(())"});
        std::vector<std::string> fields(dice_.below(6));
        for (std::string& field : fields) {
            const std::size_t kind = dice_.below(depth < 6 ? 8 : 6);
            if (kind == 0) {
                field = "name: " + maybe_some(dice_.word({R"("A")", R"(r#"B "é""#)", R"("Cube 2")", R"("")"}));
            } else if (kind < 3) {
                field = "prefab: " +
                        maybe_some(dice_.word({R"("Cube")", R"("Guard")", R"("Squad")", R"("Guard")", R"("Nothing")"}));
            } else if (kind < 5) {
                std::vector<std::string> components(dice_.below(4));
                for (std::string& each : components) each = component(depth + 2);
                field = "components: " + maybe_some(group("{}", components, depth + 1));
            } else {
                field = kind == 5
                            ? dice_.word({"tag: 1", "children: None", "components: None", "components: ()", "name: 5"})
                            : "children: " + entities(depth + 1, 3);
            }
        }
        const std::string name = dice_.word({"", "", "Entity"});
        return name + group("()", fields, depth);
    }

    std::string entities(std::size_t depth, std::size_t most) {
        std::vector<std::string> items(dice_.below(most + 1));
        for (std::string& item : items) item = entity(depth + 1);
        return maybe_some(group("[]", items, depth));
    }

    Dice& dice_;
    std::string indent_;
    std::size_t line_ends_;
};

struct Setting {
    std::string_view component;
    std::string_view path;
    std::string_view value;
};

constexpr std::array settings{
    Setting{"Transform", "translation.y", "7.25"},
    Setting{"Transform", "translation", "(0.0, 0.0, 0.0)"},
    Setting{"Transform", "scale", "(1.0, 3.0, 1.0)"},
    Setting{"Node", "visible", "true"},
    Setting{"Node", "visible", "false"},
    Setting{"Node", "name", R"("")"},
    Setting{"Layer", "index", "3"},
    Setting{"Health", "max", "100.0"},
    Setting{"Health", "", "(current: 3.0, max: 4.0)"},
    Setting{"Script", "source", R"((path: "c.rhai", uid: "9"))"},
    Setting{"Script", "source", R"("")"},
    Setting{"Script", "enabled", "true"},
    Setting{"Script", "enabled", "false"},
    Setting{"Script", "props.speed", "4.0"},
    Setting{"Script", "props.two words", R"({"k": Some((1, 2.0))})"},
    Setting{"Scripts", "",
            R"([(source: "a.rhai", enabled: true, props: {}), (source: "d.rhai", enabled: false, props: {})])"},
    Setting{"Scripts", "", "[]"},
    Setting{"Scripts", "0.props.a", "[1, 2]"},
    Setting{"Collider", "shape", "Box((1.0, 5.0, 3.0))"},
    Setting{"Collider", "shape", "Mesh"},
    Setting{"MeshRenderer", "mesh", "None"},
    Setting{"MeshRenderer", "mesh", R"(Some("n.glb"))"},
    Setting{"MeshRenderer", "color.g", "0.5"},
};

class Monkey {
public:
    Monkey(const Editing& editing, Dice& dice) : editing_(editing), edits_(editing.edits()), dice_(dice) {}

    void edit() {
        const Setting setting = dice_.pick(settings);
        const TypeInfo& type = editing_.type(setting.component);
        const Entity entity = any();
        const std::vector<Entity> several{entity, any(), dice_.one_in(2) ? entity : any()};
        const Place where = place();
        const std::string before = editing_->text();
        const auto check = [&](const auto& outcome) {
            if (outcome) return;
            EXPECT_EQ(editing_->text(), before) << "failed with: " << failure(outcome);
            EXPECT_THAT(failure(outcome), Not(HasSubstr("cannot be written")));
            if (failure(outcome).starts_with("a file cannot give")) ADD_FAILURE() << failure(outcome) << "\n" << before;
        };
        switch (dice_.below(16)) {
        case 0: return check(edits_.add(dice_.word({"Cube", "Guard", "Squad"}), where));
        case 1: return check(edits_.remove(std::span{several}.first(1 + dice_.below(2))));
        case 2: return check(edits_.duplicate(several));
        case 3:
        case 4: return check(edits_.reparent(std::span{several}.first(1 + dice_.below(3)), where));
        case 5: return check(edits_.rename(entity, dice_.word({"A", "new\nline", "Cube"})));
        case 6: return check(edits_.unpack(entity));
        case 7: return check(edits_.paste(edits_.copy(several), where));
        case 8: return check(edits_.add_component(entity, type));
        case 9: return check(edits_.remove_component(entity, type));
        case 10: return check(edits_.revert(entity, type, dice_.one_in(3) ? "" : setting.path));
        case 11:
            return check(edits_.set_transform(entity, {.translation = {1, static_cast<float>(dice_.below(3)), 3}}));
        default: break;
        }
        if (!editing_.scene().has(entity, type.id)) std::ignore = edits_.add_component(entity, type);
        if (!edits_.set(entity, type, setting.path, value_of(setting.value))) return;
        editing_.scene().read(entity, type.id, [&](const void* held) {
            EXPECT_EQ(ron::write(type.get(held, setting.path).value()), setting.value) << before;
        });
    }

private:
    Entity any() {
        std::vector<Entity> entities = editing_.scene().entities();
        // Most edits of what a prefab brings are refused.
        if (!dice_.one_in(8))
            std::erase_if(entities, [&](Entity each) { return !!edits_.provenance_of(each).instance; });
        return entities.empty() ? Entity{} : dice_.pick(entities);
    }

    Place place() {
        const Entity parent = dice_.one_in(3) ? Entity{} : any();
        const std::vector<Entity> siblings = edits_.children_of(parent);
        return {parent, siblings.empty() || dice_.one_in(3) ? Entity{} : dice_.pick(siblings)};
    }

    const Editing& editing_;
    SceneEdits& edits_;
    Dice& dice_;
};

void write_tree(std::string& out, const Scene& scene, Entity entity, const std::function<bool(Entity)>& is_skipped) {
    if (is_skipped(entity)) return;
    for (const TypeInfo* type : scene.components_of(entity)) {
        out += type->name + scene.component_text(entity, type->name).value() + " ";
    }
    out += "[\n";
    for (const Entity child : scene.children_of(entity)) write_tree(out, scene, child, is_skipped);
    out += "]\n";
}

std::string shown_by(const Editing& editing) {
    const auto lacks_prefab = [&](Entity entity) {
        return std::ranges::contains(editing.edits().provenance_of(entity).problems, "UnknownPrefab",
                                     &Diagnostic::code);
    };
    std::string tree;
    for (const Entity root : editing.edits().children_of({})) write_tree(tree, editing.scene(), root, lacks_prefab);
    return tree;
}

std::string loaded_by(App& app, const std::string& text) {
    Document document{std::make_shared<const SourceFile>("scene.ron", text)};
    const Outcome<ron::Value> root = ron::parse(*document.file);
    if (!root) return render(root.error());
    document.root = *root;
    app.scene().clear();
    if (const Outcome<> loaded = spawn_entities(app, document); !loaded) return render(loaded.error());
    std::string tree;
    for (const Entity entity : app.scene().entities()) {
        if (!app.scene().parent_of(entity)) write_tree(tree, app.scene(), entity, [](Entity) { return false; });
    }
    return tree;
}

TEST(AnyEdits, ShowWhatTheFileLoadsAsAndAreUndoneAndRedoneExactly) {
    const Editing editing{
        "()",
        {{"prefabs/Guard.ron", R"((prefab: "Capsule", children: [(name: "Hat", prefab: "Cube")], components: {
             "Health": (max: 40), "Transform": (scale: (1, 2, 1)), "Scripts": [(source: "e.rhai", props: {"a": 0})],
             "Script": (source: "g.rhai", props: {"speed": 2.0, "post": "gate"})}))"},
         {"prefabs/Squad.ron", R"((prefab: "Guard", children: [(prefab: "Guard", components: {"Script": None})]))"}}};
    App runner{{.threads = 1}};
    player::add_standard_modules(runner, editing.folder.path());
    load_prefabs(runner);

    for (std::uint32_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        Dice dice{seed + static_cast<std::uint32_t>(GTEST_FLAG_GET(random_seed) * 1'000)};
        std::vector<std::string> texts{UntidyFile{dice}.scene()};
        SCOPED_TRACE(std::format("seed {}", seed));
        editing.folder.write(Editing::main_scene, texts.front());
        ASSERT_THAT(editing->open_scene(Editing::main_scene), Succeeds());
        SceneEdits& edits = editing.edits();
        const auto is_at = [&](const std::string& text) {
            EXPECT_EQ(editing->text(), text);
            EXPECT_EQ(shown_by(editing), loaded_by(runner, text)) << text;
            return !HasFailure();
        };
        ASSERT_TRUE(is_at(texts.front()));

        Monkey monkey{editing, dice};
        for (int step = 0; step < 12; ++step) {
            const std::string label = std::to_string(step);
            edits.begin_step(label);
            for (std::size_t count = 1 + dice.below(3); count > 0; --count) monkey.edit();
            dice.one_in(8) ? edits.cancel_step() : edits.end_step();
            if (edits.undo_label() == label) texts.push_back(editing->text());
            ASSERT_TRUE(is_at(texts.back()));
        }
        // A change on disk is one more step.
        editing.folder.write(Editing::main_scene, dice.one_in(2) ? UntidyFile{dice}.scene() : dice.pick(texts) + "\n");
        ASSERT_THAT(editing->save(), Not(Succeeds()));
        editing->take_other_version();
        texts.push_back(editing.on_disk());

        for (std::size_t index = texts.size(); index-- > 0; edits.undo()) ASSERT_TRUE(is_at(texts[index]));
        for (std::size_t index = 1; index < texts.size(); ++index) {
            edits.redo();
            ASSERT_TRUE(is_at(texts[index]));
        }
    }
}

} // namespace
} // namespace troupe::editor::model
