#include "troupe/objects/context.hpp"

#include "troupe/base/text.hpp"
#include "troupe/objects/errors.hpp"
#include "troupe/world/app.hpp"

#include <stdexcept>

namespace troupe::objects {

using js::Value;

Context::Context(const Host::Services& services)
    : engine(services.app.limits()), modules(engine, services.sources), host(engine, modules, services) {
    Value loading;
    const std::optional<js::Fault> fault = engine.run_trusted([&] {
        js::meter_bulk_functions(engine);
        loading = modules.import(*modules.prepare("/troupe/life.js"));
    });
    if (fault) throw std::runtime_error{"three.js did not load: " + explain(*fault, engine, modules).message};
    glue = {engine.context(), JS_PromiseResult(engine.context(), loading.raw())};
    engine.meter().set_baseline();
}

Value Context::create_life(Entity entity) const {
    const Value id{engine.context(), JS_NewBigUint64(engine.context(), entity.id)};
    return glue["create"].call({}, {id.raw()});
}

Value Context::to_js(const ron::Value& value) const {
    using enum ron::Kind;
    JSContext* context = engine.context();
    switch (value.kind()) {
    case Bool: return Value::boolean(*value.as_bool());
    case Integer:
    case Float: return Value::number(*value.as_double());
    case Char: {
        std::string text;
        append_utf8(text, *value.as_char());
        return Value::string(context, text);
    }
    case String:
    case Bytes:
    case Name: return Value::string(context, value.text());
    case None: return Value::null();
    case Some: return to_js(value.items().front());
    case List:
    case Tuple: {
        std::vector<Value> items;
        items.reserve(value.items().size());
        for (const ron::Value& item : value.items()) items.push_back(to_js(item));
        return Value::array(context, items);
    }
    case Struct:
    case Map: break;
    }
    Value object = Value::object(context);
    for (const auto& [key, item] : value.entries()) object.define(to_js(key).to_string(), to_js(item));
    return object;
}

} // namespace troupe::objects
