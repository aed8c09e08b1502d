#pragma once

#include "troupe/objects/context.hpp"
#include "troupe/objects/object.hpp"

#include <map>
#include <tuple>

namespace troupe::objects {

/// Takes one object at a time through its life, in one context, and turns what goes wrong into tombstones.
class Runner {
public:
    explicit Runner(const Host::Services& services);

    /// Loads and builds it as far as it will go in this frame, and then gives it its turn.
    void advance(Object& object);
    /// Brings its plain data up to date, if any script has run in this frame.
    void extract(Object& object);
    /// As `ScriptObjectSystem::data_of`.
    [[nodiscard]] ron::Value data_of(const Object& object);
    /// Disposes it, and leaves it waiting.
    void tear_down(Object& object);
    void fail(Object& object, Diagnostic error);
    /// Logs the errors of the frame, each once with its count.
    void end_frame();

    [[nodiscard]] Context& context() { return context_; }
    [[nodiscard]] const Context& context() const { return context_; }

private:
    using Error = std::shared_ptr<const Diagnostic>;

    struct Report {
        Error error;
        std::string entity;
        Entity entity_id;
        std::uint64_t count = 0;
    };

    struct Runaway {
        Error error;
        unsigned count = 0;
    };

    void import(Object& object);
    void build(Object& object);
    void attach(Object& object);
    void turn(Object& object);

    /// `hook` is where in the module an error with no place of its own is shown.
    [[nodiscard]] Error call(Object& object, std::string_view hook, FunctionRef<void()> work);
    /// The same, but an error is the object's end.
    bool attempt(Object& object, std::string_view hook, FunctionRef<void()> work);
    [[nodiscard]] Error finish(Diagnostic error, const Object& object, std::string_view hook) const;
    [[nodiscard]] Error runaway_of(const Object& object) const;
    /// Gives the first error.
    Error dispose(Object& object);
    void bury(Object& object, const Error& error);
    void report(const Object& object, const Error& error);

    App* app_;
    Sources* sources_;
    Context context_;
    JSAtom turn_key_;
    JSAtom anchor_key_;

    // Of this frame. The maps are by a module's path.
    bool has_run_ = false;
    std::map<std::string, Error> load_errors_;
    std::map<std::string, Runaway> runaways_;
    std::vector<Report> reports_;
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string>, std::size_t> report_places_;
};

/// Writes `runtime_state` and `runtime_error`, if they differ.
void publish_state(App& app, Entity entity, ScriptObjectState state, std::string_view error = {});
void publish_state(App& app, const Object& object);

} // namespace troupe::objects
