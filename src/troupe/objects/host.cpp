#include "troupe/objects/host.hpp"

#include "troupe/base/log.hpp"
#include "troupe/base/random_stream.hpp"
#include "troupe/objects/clean_message.hpp"
#include "troupe/objects/errors.hpp"
#include "troupe/world/app.hpp"
#include "troupe/world/scene.hpp"
#include "troupe/world/warn_once.hpp"
#include "troupe/world/world_space.hpp"

#include <algorithm>
#include <array>

namespace troupe::objects {

using js::Value;

template <Value (Host::*function)(Host::Arguments)>
void Host::offer(const Value& table, const char* name) {
    JSCFunction* const call = [](JSContext* context, JSValue /*self*/, int count, JSValue* given) -> JSValue {
        try {
            std::array<Value, Arguments::extent> arguments;
            for (std::size_t at = 0; at < arguments.size() && std::cmp_less(at, count); ++at) {
                arguments[at] = Value::borrow(context, given[at]);
            }
            return (static_cast<Host*>(JS_GetContextOpaque(context))->*function)(arguments).release();
        } catch (const js::Thrown&) {
            return JS_EXCEPTION;
        } catch (const std::exception& failure) {
            return JS_ThrowInternalError(context, "%s", failure.what());
        }
    };
    table.define(name, Value{table.context(), JS_NewCFunction(table.context(), call, name, 0)});
}

Host::Host(js::Engine& engine, Modules& modules, const Services& services)
    : engine_(&engine), modules_(&modules), services_(services) {
    JSContext* context = engine.context();
    JS_SetContextOpaque(context, this);
    const Value table = Value::object(context);
    offer<&Host::log>(table, "log");
    offer<&Host::warn>(table, "warnOnce");
    offer<&Host::now>(table, "now");
    offer<&Host::random>(table, "random");
    offer<&Host::timer_limit>(table, "timerLimit");
    offer<&Host::world_matrix>(table, "worldMatrix");
    offer<&Host::decode>(table, "decode");
    offer<&Host::read_file>(table, "readFile");
    offer<&Host::open_image>(table, "openImage");
    offer<&Host::read_pixels>(table, "readPixels");
    offer<&Host::open_model>(table, "openModel");
    offer<&Host::read_model>(table, "readModel");
    Value{context, JS_GetGlobalObject(context)}.define("__host", table);
}

std::string_view Host::entity_name() const {
    const Scene& scene = services_.app.scene();
    return scene.is_alive(owner_->entity) ? scene.name_of(owner_->entity) : owner_->name;
}

void Host::warn_once(std::string_view message) {
    services_.warnings.of_entity(entity_name(), clean_message(message, services_.sources.database().root()));
}

Value Host::log(Arguments arguments) {
    // So that a loop which only prints ends after tens of thousands of lines, and not millions.
    constexpr std::uint64_t operations_per_line = 100;
    const std::string message = arguments[1].to_string();
    // QuickJS tells a line only in an error's stack.
    const std::string stack = engine_->make_error({}, {}, {})["stack"].to_string();
    engine_->require(engine_->meter().charge(operations_per_line + (message.size() / 4) + (stack.size() / 16)));
    const CallPlace place = innermost_call(stack, *modules_);
    services_.app.log().write({.level = static_cast<LogLevel>(static_cast<int>(arguments[0].to_number(0))),
                               .channel = "objects",
                               .message = message,
                               .script = owner_->path,
                               .entity = entity_name(),
                               .entity_id = owner_->entity,
                               .file = place.file,
                               .line = place.line});
    return {};
}

Value Host::warn(Arguments arguments) {
    warn_once(arguments[0].to_string());
    return {};
}

Value Host::now(Arguments /*arguments*/) {
    return Value::number(services_.app.time().elapsed * 1000);
}

Value Host::random(Arguments /*arguments*/) {
    return Value::number(static_cast<double>(random_bits_at(owner_->random_state += random_step) >> 11U) * 0x1p-53);
}

Value Host::timer_limit(Arguments /*arguments*/) {
    return Value::number(static_cast<double>(services_.app.limits().timers));
}

Matrix Host::world_matrix_of(Entity entity) const {
    const Scene& scene = services_.app.scene();
    return Matrix::of(parent_frame(scene, entity).space.child(scene.transform(entity).value_or(Transform{})));
}

Value Host::world_matrix(Arguments arguments) {
    std::int64_t id = 0;
    if (JS_ToBigInt64(engine_->context(), &id, arguments[0].raw()) < 0) throw js::Thrown{};
    const Entity entity{static_cast<std::uint64_t>(id)};
    std::array<Value, 16> elements;
    std::ranges::transform(world_matrix_of(entity).elements, elements.begin(), Value::number);
    return Value::array(engine_->context(), elements);
}

Value Host::decode(Arguments arguments) {
    const js::Elements bytes = arguments[0].elements();
    return Value::string(engine_->context(), {reinterpret_cast<const char*>(bytes.bytes), bytes.count});
}

} // namespace troupe::objects
