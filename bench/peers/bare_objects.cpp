// Runs a script object on bare QuickJS, with no limits and no plain data: each frame is `update` and the
// `updateMatrixWorld` that three.js's own renderer starts with. Prints the median milliseconds of a frame.
//
// usage: troupe_bench_objects MODULE COUNT FRAMES

#include "troupe/base/file.hpp"
#include "troupe/objects/library.hpp"

#include <quickjs/quickjs.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <format>
#include <print>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

JSValue checked(JSContext* context, JSValue value) {
    if (JS_IsException(value) != 0) throw std::runtime_error{JS_ToCString(context, JS_GetException(context))};
    return value;
}

/// The same bytecode of three.js as the engine has.
JSModuleDef* load(JSContext* context, const char* name, void* /*opaque*/) {
    JSValue module;
    if (const auto bytecode = troupe::objects::library_file(name)) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(bytecode->data());
        module = JS_ReadObject(context, bytes, bytecode->size(), JS_READ_OBJ_BYTECODE);
    } else {
        const std::string text = troupe::read_file(name, SIZE_MAX).value_or("");
        module = JS_Eval(context, text.c_str(), text.size(), name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    }
    return JS_IsException(module) != 0 ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module));
}

char* resolve(JSContext* context, const char* /*importer*/, const char* specifier, void* /*opaque*/) {
    const std::string_view name = specifier;
    if (name == "./three.core.js") return js_strdup(context, "/three/build/three.core.js");
    return js_strdup(context, name == "three" ? "/three/build/three.module.js" : specifier);
}

} // namespace

int main(int count, char** arguments) try {
    if (count != 4) throw std::runtime_error{"expected MODULE COUNT FRAMES"};
    // Both last as long as the process.
    JSRuntime* runtime = JS_NewRuntime();
    JSContext* context = JS_NewContext(runtime);
    JS_SetModuleLoaderFunc(runtime, resolve, load, nullptr);
    const std::string program = std::format(R"(
        import Class from {:?};
        const objects = Array.from({{length: {}}}, () => new Class());
        const roots = objects.map((object) => object.build());
        globalThis.frame = () => {{
            for (const object of objects) object.update(1 / 60);
            for (const root of roots) root.updateMatrixWorld();
        }};)",
                                            std::string_view{arguments[1]}, std::stoi(arguments[2]));
    checked(context, JS_Eval(context, program.c_str(), program.size(), "main", JS_EVAL_TYPE_MODULE));
    const JSValue frame = JS_GetPropertyStr(context, JS_GetGlobalObject(context), "frame");

    std::vector<double> times(std::max<std::size_t>(std::stoul(arguments[3]), 1));
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        checked(context, JS_Call(context, frame, JS_UNDEFINED, 0, nullptr));
        time = std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
    }
    std::ranges::sort(times);
    std::println("{}", times[times.size() / 2]);
} catch (const std::exception& error) {
    std::println(stderr, "error: {}", error.what());
    return 1;
}
