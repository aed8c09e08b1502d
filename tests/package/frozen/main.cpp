// Never edited: see README.md.

#include <troupe/animation/animation_module.hpp>
#include <troupe/animation/animator.hpp>
#include <troupe/api/base_api.hpp>
#include <troupe/api/project_settings.hpp>
#include <troupe/api/reference.hpp>
#include <troupe/api/saved_data.hpp>
#include <troupe/api/scene_loader.hpp>
#include <troupe/api/shared_values.hpp>
#include <troupe/assets/asset_codec.hpp>
#include <troupe/assets/asset_database.hpp>
#include <troupe/assets/asset_module.hpp>
#include <troupe/assets/asset_server.hpp>
#include <troupe/assets/image_data.hpp>
#include <troupe/assets/mesh_data.hpp>
#include <troupe/assets/model_data.hpp>
#include <troupe/assets/object_tree.hpp>
#include <troupe/assets/project.hpp>
#include <troupe/assets/scene_files.hpp>
#include <troupe/assets/shown.hpp>
#include <troupe/assets/sound_data.hpp>
#include <troupe/audio/audio.hpp>
#include <troupe/audio/audio_module.hpp>
#include <troupe/audio/audio_player.hpp>
#include <troupe/audio/sound_output.hpp>
#include <troupe/backends/graph/graph_module.hpp>
#include <troupe/backends/lua/lua_extension.hpp>
#include <troupe/backends/lua/lua_module.hpp>
#include <troupe/backends/rhai/rhai_extension.hpp>
#include <troupe/backends/rhai/rhai_module.hpp>
#include <troupe/backends/rhai/script_engine.hpp>
#include <troupe/backends/wasm/wasm_module.hpp>
#include <troupe/base/asset_handle.hpp>
#include <troupe/base/asset_ref.hpp>
#include <troupe/base/diagnostic.hpp>
#include <troupe/base/entity.hpp>
#include <troupe/base/function_ref.hpp>
#include <troupe/base/limits.hpp>
#include <troupe/base/log.hpp>
#include <troupe/base/math.hpp>
#include <troupe/base/source_file.hpp>
#include <troupe/base/worker_pool.hpp>
#include <troupe/checker/check_path.hpp>
#include <troupe/cli/program_main.hpp>
#include <troupe/colliders/collider.hpp>
#include <troupe/colliders/collider_module.hpp>
#include <troupe/colliders/rigid_body.hpp>
#include <troupe/graph/connection.hpp>
#include <troupe/graph/data_type.hpp>
#include <troupe/graph/graph_error.hpp>
#include <troupe/graph/graph_file.hpp>
#include <troupe/graph/ir.hpp>
#include <troupe/graph/layout.hpp>
#include <troupe/graph/node_graph.hpp>
#include <troupe/graph/node_kind.hpp>
#include <troupe/graph/resolved_graph.hpp>
#include <troupe/graph/script_vm.hpp>
#include <troupe/graph/validate.hpp>
#include <troupe/graph/value.hpp>
#include <troupe/graph_wasm/write_wasm.hpp>
#include <troupe/importers/importers_module.hpp>
#include <troupe/launcher/game_main.hpp>
#include <troupe/navigation/components.hpp>
#include <troupe/navigation/navigation_module.hpp>
#include <troupe/objects/module_loader.hpp>
#include <troupe/objects/script_object.hpp>
#include <troupe/objects/script_object_module.hpp>
#include <troupe/objects/script_object_system.hpp>
#include <troupe/physics/physics_module.hpp>
#include <troupe/physics/read_states.hpp>
#include <troupe/platform/game_input.hpp>
#include <troupe/platform/sound_device.hpp>
#include <troupe/platform/window.hpp>
#include <troupe/platform/window_event.hpp>
#include <troupe/player/exit_status.hpp>
#include <troupe/player/run_game.hpp>
#include <troupe/player/setup.hpp>
#include <troupe/reflect/type_info.hpp>
#include <troupe/reflect/type_ops.hpp>
#include <troupe/reflect/type_registry.hpp>
#include <troupe/render/canvas.hpp>
#include <troupe/render/gpu.hpp>
#include <troupe/render/renderer.hpp>
#include <troupe/render/scene_query.hpp>
#include <troupe/render/view.hpp>
#include <troupe/rhai/engine.hpp>
#include <troupe/rhai/engine_binding.hpp>
#include <troupe/ron/parse.hpp>
#include <troupe/ron/value.hpp>
#include <troupe/ron/visitor.hpp>
#include <troupe/ron/write.hpp>
#include <troupe/script/script.hpp>
#include <troupe/script/script_api.hpp>
#include <troupe/script/script_backend.hpp>
#include <troupe/script/script_bindings.hpp>
#include <troupe/script/script_context.hpp>
#include <troupe/script/script_error.hpp>
#include <troupe/script/script_extension.hpp>
#include <troupe/script/script_function.hpp>
#include <troupe/script/script_hook.hpp>
#include <troupe/script/script_host.hpp>
#include <troupe/script/script_module.hpp>
#include <troupe/script/script_prop.hpp>
#include <troupe/script/script_value.hpp>
#include <troupe/script/typed_binding.hpp>
#include <troupe/watch/file_watcher.hpp>
#include <troupe/watch/watch_module.hpp>
#include <troupe/world/action.hpp>
#include <troupe/world/app.hpp>
#include <troupe/world/borrowed_registry.hpp>
#include <troupe/world/camera.hpp>
#include <troupe/world/component_store.hpp>
#include <troupe/world/components.hpp>
#include <troupe/world/handle.hpp>
#include <troupe/world/health.hpp>
#include <troupe/world/input.hpp>
#include <troupe/world/input_names.hpp>
#include <troupe/world/lights.hpp>
#include <troupe/world/overlay.hpp>
#include <troupe/world/prefab.hpp>
#include <troupe/world/scene.hpp>
#include <troupe/world/view_effects.hpp>

#include <lua.hpp>

#include <cmath>
#include <iostream>
#include <source_location>
#include <sstream>

namespace {

using namespace troupe;

int failures = 0;

void check(bool holds, std::source_location place = std::source_location::current()) {
    if (holds) return;
    std::cerr << "the check on line " << place.line() << " fails\n";
    ++failures;
}

bool near(double a, double b) {
    return std::abs(a - b) < 1e-3;
}

/// An app with the languages, which keeps what scripts print.
struct Game {
    App app;
    std::vector<std::string> printed;
    Diagnostics problems;

    explicit Game(const AppOptions& options = {.threads = 2, .seed = 1}) : app{options} {
        app.add_module<WatchModule>();
        app.add_module<AssetModule>(GAME);
        app.add_module<ScriptModule>(ScriptOptions{.batch = true, .reload = ReloadMode::Restart});
        app.add_module<BaseApiModule>();
        app.add_module<RhaiModule>();
        app.add_module<LuaModule>();
        app.add_module<GraphModule>();
        app.add_module<WasmModule>();
        app.log().on_line([this](const LogLine& line) {
            if (line.level == LogLevel::Info) printed.emplace_back(line.message);
        });
        app.log().on_problem(
            [this](const Diagnostic& problem, std::string_view, std::uint64_t) { problems.push_back(problem); });
    }

    Scene& scene() { return app.scene(); }
    ScriptHost& host() { return *app.resource<ScriptHost>(); }

    void write(const std::string& path, std::string text) {
        app.resource<AssetServer>()->add(path, ScriptAsset{.name = path, .text = std::move(text)});
    }

    Entity spawn(const std::string& path, std::string text) {
        write(path, std::move(text));
        const Entity entity = scene().spawn(path).value();
        scene().insert(entity, Script{path});
        return entity;
    }
};

void scenes() {
    App app;
    Scene& scene = app.scene();
    const Entity ship = scene.spawn({.name = "Ship", .transform = {.translation = {1, 2, 3}}}).value();
    const Entity gun = scene.spawn({.name = "Gun", .parent = ship}).value();
    check(scene.find("Gun") == gun && scene.parent_of(gun) == ship && scene.children_of(ship).size() == 1);
    check(scene.name_of(ship) == "Ship" && scene.entity_of(scene.handle_of(ship)) == ship);
    check(scene.transform(ship)->translation + Vec3{1, 1, 1} == Vec3{2, 3, 4});
    check(length(normalize(cross({1, 0, 0}, {0, 2, 0}))) == 1 && dot({1, 2, 3}, {1, 0, 0}) == 1);

    Watch watch = scene.watch<MeshRenderer>();
    scene.insert(ship, MeshRenderer{.shape = Shape::Cone, .color = {.r = 0.5F}});
    check(watch.drain().changed.size() == 1);
    scene.insert(gun, PointLight{.intensity = 10, .range = 2});
    scene.insert(gun, SpotLight{.inner_angle = 10});
    scene.insert(ship, Sun{.azimuth = 10, .elevation = 20});
    scene.insert(ship, Camera{.fov = 50});
    check(active_camera(scene) == ship && scene.get<Node>(ship)->visible && scene.get<Layer>(ship)->index == 0);

    const Snapshot before = scene.snapshot();
    const std::uint64_t hash = scene.state_hash();
    check(scene.remove<Sun>(ship) && scene.despawn(ship) && !scene.is_alive(gun) && scene.size() == 0);
    check(scene.restore(before) && scene.state_hash() == hash);
    check(scene.set_parent(ship, gun).error().code == "ParentCycle");
}

enum class Grade { Low, High };

struct Fuel {
    float litres = 10;
    Grade grade = Grade::Low;
    std::vector<std::string> additives;
};

struct Weather {
    double wind = 0.5;
};

class FuelExtension final : public ScriptExtension {
public:
    std::string_view name() const override { return "fuel"; }

    void declare(ScriptApi& api) override {
        api.section("Fuel");
        api.function("half", {"x"}, "Half of x.", [](double x) { return x / 2; });
        api.function("hop", {"height"}, "Moves up.", [](EntityContext& self, float height) {
            self.set_translation(self.transform().translation + Vec3{0, height, 0});
        });
        api.function("drain", {}, "Empties the tank.", [](CommandContext& self) {
            self.queue(
                [entity = self.entity()](App& app) -> std::expected<void, std::string> {
                    app.scene().patch<Fuel>(entity, [](Fuel& fuel) { fuel.litres = 0; });
                    return {};
                },
                0);
        });
        api.action<std::string>("mix", {"additive"}, "Adds to the fuel.");
        api.global("litres", "What is left.", [](const Fuel& fuel) { return fuel.litres; });
    }

    void register_lua_functions(LuaFunctions& lua) override {
        lua.raw_function("answer", [](lua_State* state) {
            lua_pushinteger(state, 42);
            return 1;
        });
    }
    void register_rhai_functions(RhaiFunctions& rhai) override {
        rhai.function("answer", {}, [] { return 42; });
    }
    void populate_context(const App& world, Entity, ExtensionData& data) const override {
        data.insert(*world.resource<Weather>());
    }
    void setup_lua_context(LuaScope& scope, const ExtensionData& data) const override {
        scope.set("wind", data.get<Weather>()->wind);
    }
    void setup_rhai_scope(RhaiScope& scope, const ExtensionData& data) const override {
        scope.set("wind", data.get<Weather>()->wind);
    }
};

class FuelModule final : public Module {
public:
    std::string_view name() const override { return "fuel"; }

    void build(App& app) override {
        app.types().describe<Grade>("Grade").variant("Low", Grade::Low).variant("High", Grade::High);
        app.types()
            .add<Fuel>("Fuel")
            .field<&Fuel::litres>("litres")
            .field<&Fuel::grade>("grade")
            .field<&Fuel::additives>("additives")
            .alias("Petrol")
            .addable();
        app.prefabs().add(Prefab{"Tank"}.based_on("Cube").with("Fuel", "(grade: High)").with_child(Prefab{"Cap"}));
        app.insert_resource<Weather>();
        app.add_system(Schedule::Last, [](App& world) { world.resource<Weather>()->wind += world.time().elapsed; });
        app.resource<ScriptExtensions>()->add<FuelExtension>();
        app.observe("mix", [](Scene& scene, const ScriptAction& action) {
            scene.get<Fuel>(action.target)->additives.push_back(action.get<std::string>("additive").value());
        });
    }
};

void extensions(const std::string& path, const std::string& text) {
    Game game;
    game.app.add_module<FuelModule>();
    game.write(path, text);
    const Entity tank = game.app.prefabs().spawn("Tank").value();
    game.scene().insert(tank, Script{path});
    game.app.step(0.5);

    check(game.problems.empty() && game.printed == std::vector<std::string>{"42"});
    check(game.scene().transform(tank)->translation.y == 5.5F && game.app.resource<Weather>()->wind == 1);
    check(game.scene().component_text(tank, "Fuel") == R"((litres: 0.0, grade: High, additives: ["lead"]))");
    check(game.scene().merge_component(tank, "Petrol", "(litres: 3)").has_value());
    game.scene().each<const Fuel>([](Entity, const Fuel& fuel) { check(fuel.litres == 3); });
    check(game.app.dispatch({.name = "mix", .target = tank, .args = {{"additive", std::string{"oil"}}}}));
    check(script_reference(game.app, ReferenceFormat::Markdown).contains("Empties the tank."));
    check(game.app.remove_module("fuel") && !game.app.types().is_registered("Fuel"));
}

void reloading_and_errors() {
    Game game;
    const Entity entity = game.spawn("a.rhai", "fn update(dt) { translate(dt, 0, 0); }");
    game.app.step(1);
    game.write("a.rhai", "fn update(dt) { print(1 / 0); }");
    game.app.step(1);

    const ScriptError* error = game.host().error_of(entity);
    check(error != nullptr && error->kind == ScriptError::Kind::Runtime && error->diagnostic.code == "DivisionByZero");
    check(game.problems.size() == 1 && render(game.problems.at(0)).starts_with("a.rhai:1:"));
    check(game.host().instances_of(entity).at(0).state == ScriptState::Paused);
    check(game.scene().transform(entity)->translation.x == 1);
    game.write("b.rhai", "fn update(");
    check(has_errors(game.host().check("b.rhai")));
    game.host().despawn(entity);
    check(!game.scene().is_alive(entity));
}

void project_files() {
    Game game;
    Diagnostics problems;
    const Project project = load_project(find_project_root(GAME "/scenes"), problems).value();
    check(problems.empty() && project.name == "Frozen" && project.reload == Project::Reload::Keep);
    apply_project(game.app, project);
    load_prefabs(game.app);
    check(load_scene(game.app, project.main_scene).has_value());
    game.spawn("keys.rhai", R"(fn update(dt) { if is_key_pressed("KeyF") { quit(); } })");
    game.app.resource<Input>()->press(*InputButton::named("KeyF"));
    game.app.step(0.5);

    const Entity crate = game.scene().find("Crate");
    check(game.problems.empty() && game.app.quit_requested());
    check(game.scene().transform(crate)->translation.y == 1 && game.scene().get<Health>(crate)->current == 40);
    check(game.app.resource<SharedValues>()->get("started").as_bool() == true);
    check(game.app.resource<SavedData>()->get("best").as_int() == 7);
    check(game.app.resource<Overlay>()->texts()[0].text == "hello");
    check(pick(game.app, Ray{.origin = {0, 1, 5}}).value().entity == crate);
    check(game_view(game.app).position.z == 10);
    check(game.app.resource<SceneLoader>()->load(game.app, "scenes/main.ron") && !game.scene().is_alive(crate));
}

struct Pose {
    float x = 0;
};

void a_borrowed_registry() {
    entt::registry registry;
    BorrowedRegistry host{registry};
    host.transform<Pose>([](const Pose& pose) { return Transform{.translation = {pose.x, 0, 0}}; },
                         [](Pose& pose, const Transform& from) { pose.x = from.translation.x; })
        .component<Health>();
    Game game{{.borrowed = &host}};
    game.write("a.rhai", "fn update(dt) { translate(dt, 0, 0); }");
    for (int i = 0; i < 500; ++i) {
        const entt::entity entity = registry.create();
        registry.emplace<Pose>(entity, 1.0F);
        game.scene().insert(game.scene().adopt(to_handle(entity)).value(), Script{"a.rhai"});
    }
    for (int frame = 0; frame < 4; ++frame) game.app.step(0.25);

    registry.view<Pose>().each([](const Pose& pose) { check(pose.x == 2); });
    const ScriptStats stats = game.host().stats().at(0);
    check(stats.source == "a.rhai" && stats.instances == 500 && stats.batched);
}

struct Hero {
    int hp = 100;
    void hurt(int damage) { hp -= damage; }
};

void languages_with_no_world() {
    rhai::Engine engine{{.limits = {.operations = 1'000}}};
    engine.register_fn("twice", [](int n) { return n * 2; });
    engine.register_type<Hero>("Hero").register_field("hp", &Hero::hp).register_fn("hurt", &Hero::hurt);
    check(engine.eval<int>("twice(21)") == 42 && !engine.eval<int>("loop {}"));
    auto rules = engine.compile("let hits = 0; fn strike(hero) { hits += 1; hero.hurt(10); hero }", "rules.rhai");
    check(rules->call<Hero>("strike", Hero{}).value().hp == 90 && rules->get<int>("hits") == 1);

    const Log log;
    ScriptEngine scripts{log, {.operations = 1'000}};
    check(scripts.run(scripts.compile({.name = "answer", .text = "6 * 7"}).value()).value().text == "42");

    ron::Value value = ron::parse(SourceFile{"a.ron", "(a: 1)"}).value();
    value.set("b", ron::Value::string("two"));
    check(value.find("a")->as_int() == 1 && ron::write(value) == R"((a: 1, b: "two"))");
}

class Recorder final : public graph::EngineApi {
public:
    std::expected<graph::Value, graph::RuntimeError> call(std::string_view,
                                                          std::span<const graph::Value> args) override {
        said += graph::text_of(args[0]);
        return graph::Value{};
    }

    std::string said;
};

void graphs() {
    graph::NodeGraph greeter{"greeter"};
    const graph::Node start = greeter.add_node(graph::NodeKind::OnStart).value();
    const graph::Node log = greeter.add_node(graph::NodeKind::Log).value();
    greeter.set_literal(log.input("message"), "hello").value();
    greeter.connect(start.flow_out(), log.flow_in()).value();

    const graph::IrProgram program = graph::compile(greeter).value();
    graph::ScriptVm vm{program, graph::VmConfig{}};
    Recorder engine;
    check(vm.execute(engine) && engine.said == "hello");

    const std::string text = graph::write_graph(greeter);
    check(graph::write_wasm(graph::load_graph(SourceFile{"a.graph", text}).resolved.value()).value().contains("asm"));
    Game game;
    game.spawn("a.graph", text);
    game.app.step(0.1);
    check(game.printed == std::vector<std::string>{"hello"});
}

struct Lines {
    std::size_t count = 0;
};

class LineCounter final : public AssetLoader<Lines> {
    std::vector<std::string> extensions() const override { return {"ron"}; }
    std::expected<Lines, Diagnostic> load(const std::string&, std::string bytes) override {
        return Lines{static_cast<std::size_t>(std::ranges::count(bytes, '\n'))};
    }
};

void assets() {
    AssetServer server{GAME};
    server.add_loader(std::make_shared<LineCounter>());
    check(server.load(AssetRef<Lines>{"project.ron"}).get()->count == 1);
    check(server.load(AssetRef<Lines>{"absent.ron"}).error()->code == "FileNotFound");
    check(server.reload_changed_assets().empty());
}

class Speaker final : public SoundOutput {
    std::uint32_t sample_rate() const override { return 48'000; }
    std::expected<void, std::string> open(Render) override { return {}; }
};

void optional_modules() {
    Game game;
    game.app.add_module<ImportersModule>();
    game.app.add_module<PhysicsModule>();
    game.app.add_module<NavigationModule>();
    game.app.add_module<AnimationModule>();
    game.app.add_module<AudioModule>();
    game.app.add_module<ScriptObjectModule>();
    game.app.resource<Audio>()->set_output(std::make_unique<Speaker>());

    Scene& scene = game.scene();
    const Entity floor = scene.spawn({.name = "Floor", .transform = {.translation = {0, -0.5F, 0}}}).value();
    scene.insert(floor, Collider{.shape = Collider::Box{{5, 0.5F, 5}}});
    scene.insert(floor, NavMesh{.agent_radius = 0.5F});
    const Entity ball = scene.spawn({.name = "Ball", .transform = {.translation = {0, 1, 0}}}).value();
    scene.insert(ball, Collider{.shape = Collider::Sphere{0.5F}});
    scene.insert(ball, RigidBody{.body_type = BodyType::Dynamic, .mass = 2});
    const Entity box = scene.spawn("Box").value();
    scene.insert(box, ScriptObject{.script_url = "scripts/box.js", .class_name = "Box"});
    scene.insert(box, NavAgent{.speed = 2});
    scene.insert(box, Animator{});
    scene.insert(box, AudioPlayer{.volume = 0.5F});
    for (int frame = 0; frame < 120; ++frame) game.app.step(Time::fixed_dt);

    check(game.problems.empty());
    check(near(std::round(scene.transform(ball)->translation.y * 10), 5));
    check(scene.get<CollisionReadState>(ball)->colliding && scene.get<PhysicsReadState>(ball)->speed < 0.1F);
    check(!scene.get<NavReadState>(box)->has_target && game.app.resource<Audio>()->playing().empty());
    check(scene.get<ScriptObject>(box)->runtime_state == ScriptObjectState::Ready);
    check(game.app.resource<ScriptObjectSystem>()->stats().geometries == 1);
}

void the_tools() {
    int worlds = 0;
    const Setup setup = [&](App& app) { worlds += app.add_module<FuelModule>() ? 1 : 0; };
    std::ostringstream out;
    std::ostringstream err;
    const RunOptions run{.path = GAME, .frames = 2, .threads = 1, .report = "-", .setup = setup};
    check(run_game(run, [] { return false; }, out, err) == ExitStatus::Success && out.str().contains("state_hash"));
    check(check_path({.path = GAME, .json = true, .setup = setup}, out, err) == ExitStatus::Success && worlds >= 2);
}

} // namespace

// Compiled and linked but not run, since it needs a graphics driver.
ImageData picture_of(App& app) {
    const auto window = Window::open({.offscreen = true}).value();
    const auto gpu = Gpu::create().value();
    Canvas canvas{*gpu};
    canvas.resize({320, 180});
    Renderer renderer{*gpu, app};
    renderer.draw(game_view(app), canvas);
    return canvas.read();
}

int main(int argc, char** argv) {
    if (argc == 2) return game_main(argc, argv, [](App&) {});
    if (argc > 2) return program_main(argc, argv, {.name = "frozen", .setup = [](App&) {}});

    scenes();
    extensions("a.rhai", R"(fn update(dt) { hop(half(litres) + wind); drain(); mix("lead"); print(answer()); })");
    extensions("a.lua", R"(function update(dt) hop(half(litres) + wind) drain() mix("lead") print(answer()) end)");
    reloading_and_errors();
    project_files();
    a_borrowed_registry();
    languages_with_no_world();
    graphs();
    assets();
    optional_modules();
    the_tools();
    return failures == 0 ? 0 : 1;
}
