#pragma once

#include "troupe/objects/extract/extractor.hpp"
#include "troupe/ron/value.hpp"

namespace troupe::objects {

/// The JavaScript of one world: QuickJS, with three.js and the glue loaded. No `js::Value` may outlive it.
struct Context {
    /// Throws `std::runtime_error` if the glue does not load, as on a thread with next to no stack.
    explicit Context(const Host::Services& services);

    /// A new `Life` of glue/life.js.
    [[nodiscard]] js::Value create_life(Entity entity) const;
    /// Structs and maps become objects, tuples and lists arrays, names strings, and `None` null.
    [[nodiscard]] js::Value to_js(const ron::Value& value) const;
    void collect_garbage() const { JS_RunGC(engine.runtime()); }

    js::Engine engine;
    Modules modules;
    Host host;
    Extractor extractor{engine, host};
    js::Value glue;
};

} // namespace troupe::objects
