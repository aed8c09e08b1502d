#include "troupe/objects/js/engine.hpp"

namespace troupe::js {
namespace {

/// `data` holds the built-in, and `magic` the atom `length`, which is one of QuickJS's first.
JSValue call_metered(JSContext* context, JSValue self, int count, JSValue* arguments, int magic, JSValue* data) try {
    if (JS_IsObject(self) != 0 || JS_IsString(self) != 0) {
        Engine& engine = *static_cast<Engine*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
        const Value length{context, JS_GetProperty(context, self, static_cast<JSAtom>(magic))};
        engine.require(engine.meter().allow_visit(length.to_number(0)));
    }
    return JS_Call(context, data[0], self, count, arguments);
} catch (const Thrown&) {
    return JS_EXCEPTION;
}

void meter_methods(const Value& prototype, std::initializer_list<const char*> names) {
    JSContext* context = prototype.context();
    const auto length = static_cast<int>(JS_NewAtom(context, "length"));
    for (const char* name : names) {
        const Value original = prototype[name];
        JSValue data = original.raw();
        const auto parameters = static_cast<int>(original["length"].to_number(0));
        const Value metered{context, JS_NewCFunctionData(context, call_metered, parameters, length, 1, &data)};
        metered.define("name", original["name"], JS_PROP_CONFIGURABLE);
        prototype.define(name, metered, JS_PROP_CONFIGURABLE | JS_PROP_WRITABLE);
    }
}

} // namespace

void meter_bulk_functions(Engine& engine) {
    const Value global{engine.context(), JS_GetGlobalObject(engine.context())};
    meter_methods(global["Array"]["prototype"],
                  {"concat",   "copyWithin", "every", "fill",        "filter", "flat",   "flatMap",     "forEach",
                   "includes", "indexOf",    "join",  "lastIndexOf", "map",    "reduce", "reduceRight", "reverse",
                   "shift",    "slice",      "some",  "sort",        "splice", "unshift"});
    meter_methods(global["Uint8Array"]["prototype"]["__proto__"],
                  {"copyWithin", "fill", "includes", "indexOf", "lastIndexOf", "reverse", "set", "sort"});
    meter_methods(global["String"]["prototype"], {"includes", "indexOf", "lastIndexOf"});
}

} // namespace troupe::js
