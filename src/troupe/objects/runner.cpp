#include "troupe/objects/runner.hpp"

#include "troupe/base/log.hpp"
#include "troupe/objects/clean_message.hpp"
#include "troupe/objects/errors.hpp"
#include "troupe/ron/json.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"

#include <utility>

namespace troupe::objects {
namespace {

using js::Value;

/// After this many objects of one script have passed a limit in a frame, the rest are not tried.
constexpr unsigned most_runaways = 8;

Value call_method(const Value& self, const char* name, std::initializer_list<JSValue> arguments = {}) {
    return self[name].call(self, arguments);
}

} // namespace

void publish_state(App& app, Entity entity, ScriptObjectState state, std::string_view error) {
    const auto* component = app.scene().get<const ScriptObject>(entity);
    if (component == nullptr || (component->runtime_state == state && component->runtime_error == error)) return;
    app.scene().patch<ScriptObject>(entity, [&](ScriptObject& written) {
        written.runtime_state = state;
        written.runtime_error = error;
    });
}

void publish_state(App& app, const Object& object) {
    using enum ScriptObjectState;
    if (object.error) return publish_state(app, object.owner.entity, Error, object.error->message);
    publish_state(app, object.owner.entity, object.step == Step::Ready ? Ready : Loading);
}

Runner::Runner(const Host::Services& services)
    : app_(&services.app), sources_(&services.sources), context_(services),
      turn_key_(JS_NewAtom(context_.engine.context(), "turn")),
      anchor_key_(JS_NewAtom(context_.engine.context(), "anchor")) {}

void Runner::advance(Object& object) {
    if (object.step == Step::Failed) return;
    if (const Error error = runaway_of(object)) return bury(object, error);
    if (object.step == Step::Waiting || object.step == Step::Importing) import(object);
    if (object.step == Step::Importing) build(object);
    if (object.step == Step::Building || object.step == Step::Ready) {
        if (std::exchange(object.has_new_data, false)) {
            has_run_ = true;
            attempt(object, "data",
                    [&] { call_method(object.life, "setData", {context_.to_js(object.data.to_ron()).raw()}); });
        }
    }
    if (object.step == Step::Building) attach(object);
    if (object.step == Step::Ready) turn(object);
}

void Runner::import(Object& object) {
    const std::string& path = object.owner.path;
    js::Engine& engine = context_.engine;
    has_run_ = true;
    Error error;
    if (object.step == Step::Waiting) {
        publish_state(*app_, object);
        if (const auto known = load_errors_.find(path); known != load_errors_.end()) return bury(object, known->second);
        object.step = Step::Importing;
        object.owner.random_state = (app_->seed() * 0xD134'2543'DE82'EF95U) ^ (object.creation_number << 32U);
        if (const std::expected<std::string, Diagnostic> name = context_.modules.prepare(path)) {
            error = call(object, "", [&] {
                object.life = context_.create_life(object.owner.entity);
                object.exports = context_.modules.import(*name);
            });
        } else {
            error = finish(name.error(), object, "");
        }
    }
    const auto is = [&](JSPromiseStateEnum state) {
        return JS_PromiseState(engine.context(), object.exports.raw()) == state;
    };
    if (!error && is(JS_PROMISE_PENDING)) error = call(object, "", [&] { call_method(object.life, "runTimers"); });
    if (!error && is(JS_PROMISE_REJECTED)) {
        error = call(object, "", [&] {
            engine.raise({engine.context(), JS_PromiseResult(engine.context(), object.exports.raw())});
        });
    }
    if (!error) return;
    // The others of this frame share the error, and a later try reads the module afresh.
    load_errors_[path] = error;
    context_.modules.retire(path);
    bury(object, error);
}

void Runner::build(Object& object) {
    JSContext* context = context_.engine.context();
    if (JS_PromiseState(context, object.exports.raw()) != JS_PROMISE_FULFILLED) return;
    object.step = Step::Building;
    object.has_new_data = false;
    attempt(object, "build", [&] {
        const Value exports{context, JS_PromiseResult(context, std::exchange(object.exports, {}).raw())};
        const Value name = Value::string(context, object.class_name);
        call_method(object.life, "build", {exports.raw(), name.raw(), context_.to_js(object.data.to_ron()).raw()});
    });
}

void Runner::attach(Object& object) {
    has_run_ = true;
    bool is_built = false;
    const auto try_attach = [&] { is_built = call_method(object.life, "attach").is_true(); };
    if (!attempt(object, "build", try_attach)) return;
    if (!is_built && attempt(object, "build", [&] { call_method(object.life, "runTimers"); })) {
        attempt(object, "build", try_attach);
    }
    if (!is_built || object.step != Step::Building) return;
    object.step = Step::Ready;
    publish_state(*app_, object);
}

void Runner::turn(Object& object) {
    attempt(object, "update", [&] {
        const Value dt = Value::number(app_->time().dt);
        const Value is_visible = Value::boolean(object.is_visible);
        if (object.life[turn_key_].call(object.life, {dt.raw(), is_visible.raw()}).is_true()) has_run_ = true;
    });
}

void Runner::extract(Object& object) {
    if (object.step != Step::Ready || !has_run_) return;
    if (const Error error = runaway_of(object)) return bury(object, error);
    const Matrix world = context_.host.world_matrix_of(object.owner.entity);
    attempt(object, "build", [&] { context_.extractor.read(object.subtree, object.life[anchor_key_], world); });
}

ron::Value Runner::data_of(const Object& object) {
    std::string json;
    if (object.step != Step::Ready) return {};
    if (context_.engine.run([&] { json = call_method(object.life, "describeData").to_string(); })) return {};
    return ron::parse_json(SourceFile{object.owner.path, std::move(json)}).value_or(ron::Value{});
}

Runner::Error Runner::call(Object& object, std::string_view hook, FunctionRef<void()> work) {
    js::Engine& engine = context_.engine;
    const std::int64_t before = engine.meter().used();
    context_.host.act_for(&object.owner);
    const std::optional<js::Fault> fault = engine.run(work);
    object.growth += engine.meter().used() - before;
    Error error;
    if (fault) {
        has_run_ = true;
        error = finish(explain(*fault, engine, context_.modules), object, hook);
        if (fault->breach != js::Meter::Breach::None) {
            Runaway& runaway = runaways_[object.owner.path];
            runaway = {error, runaway.count + 1};
        }
    }
    context_.host.act_for(nullptr);
    return error;
}

bool Runner::attempt(Object& object, std::string_view hook, FunctionRef<void()> work) {
    const Error error = call(object, hook, work);
    if (error) bury(object, error);
    return !error;
}

Runner::Error Runner::finish(Diagnostic error, const Object& object, std::string_view hook) const {
    if (error.code == "ClassNotFound" || error.code == "NoBuild") hook = "class";
    if (error.file.empty()) place_at_word(error, context_.modules, object.owner.path, hook);
    clean(error, sources_->database().root());
    return std::make_shared<const Diagnostic>(std::move(error));
}

Runner::Error Runner::runaway_of(const Object& object) const {
    const auto found = runaways_.find(object.owner.path);
    return found != runaways_.end() && found->second.count >= most_runaways ? found->second.error : nullptr;
}

Runner::Error Runner::dispose(Object& object) {
    const Value life = std::exchange(object.life, {});
    Error error;
    if (life.is_object() && !runaway_of(object)) error = call(object, "dispose", [&] { call_method(life, "dispose"); });
    std::vector<Value> unheld = context_.extractor.release(object.subtree);
    if (life.is_object()) {
        has_run_ = true;
        // A resource's `dispose` runs the script's listeners.
        if (runaway_of(object)) unheld.clear();
        const Error later = call(object, "dispose", [&] {
            call_method(life, "release", {Value::array(context_.engine.context(), unheld).raw()});
        });
        if (!error) error = later;
    }
    object.exports = {};
    return error;
}

void Runner::tear_down(Object& object) {
    if (const Error error = dispose(object)) report(object, error);
    object.growth = 0;
    object.step = Step::Waiting;
    object.error = nullptr;
}

void Runner::fail(Object& object, Diagnostic error) {
    bury(object, finish(std::move(error), object, "update"));
}

void Runner::bury(Object& object, const Error& error) {
    // What `dispose` makes of a half-built object is no news.
    dispose(object);
    object.step = Step::Failed;
    object.error = error;
    report(object, error);
    publish_state(*app_, object);
}

void Runner::report(const Object& object, const Error& error) {
    const auto [place, is_new] =
        report_places_.try_emplace({error->file, error->line, error->column, error->code}, reports_.size());
    if (is_new) {
        const Scene& scene = app_->scene();
        const Owner& owner = object.owner;
        reports_.push_back({error, scene.is_alive(owner.entity) ? std::string{scene.name_of(owner.entity)} : owner.name,
                            owner.entity});
    }
    ++reports_[place->second].count;
}

void Runner::end_frame() {
    has_run_ = false;
    load_errors_.clear();
    runaways_.clear();
    report_places_.clear();
    for (const Report& report : std::exchange(reports_, {})) {
        app_->log().report(*report.error, report.entity, report.count, report.entity_id);
    }
}

} // namespace troupe::objects
