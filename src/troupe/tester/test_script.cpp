#include "troupe/tester/test_script.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/backends/lua/lua_backend.hpp"
#include "troupe/backends/rhai/rhai_backend.hpp"
#include "troupe/test_api/test_functions.hpp"
#include "troupe/tester/test_names.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace troupe::tester {

TestScript::TestScript(test_api::TestContext& context)
    : context_(&context), library_(context.world(), *context.world().resource<AssetServer>()) {
    // The library keeps the functions as they are now, and the game's scripts never see these.
    ScriptExtensions& extensions = *context.world().resource<ScriptExtensions>();
    extensions.add<test_api::TestFunctions>();
    extensions.add<test_api::BlockingFunctions>();
    library_.refresh_bindings();
    extensions.remove(test_api::TestFunctions::extension_name);
    extensions.remove(test_api::BlockingFunctions::extension_name);
}

Diagnostics TestScript::start(const std::string& path) {
    const bool is_lua = extension_of(path) == "lua";
    std::unique_ptr<ScriptBackend> backend = is_lua ? lua::make_backend() : rhai::make_backend();
    Limits limits = context_->limits();
    limits.operations = std::max(limits.operations, max_operations);
    backend->begin_frame(limits, 1);
    library_.add_backend(std::move(backend));

    const script::Build& build = library_.unit_for(path).compile();
    if (!build.program) {
        Diagnostics errors = build.problems;
        std::erase_if(errors, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
        return errors;
    }
    if (const auto source = build.sources.find(path); is_lua && source != build.sources.end()) {
        if (Diagnostics errors = find_repeated_lua_tests({path, source->second->text}); !errors.empty()) return errors;
    }
    build.program->set_instance_count(1);
    group_ = build.program->make_group();
    calls_ = &dynamic_cast<script::NamedCalls&>(*group_);
    group_->run(ScriptHook::TopLevel, *this);
    return std::exchange(errors_, {});
}

Diagnostics TestScript::call(std::string_view function) {
    calls_->call(function, *this);
    return std::exchange(errors_, {});
}

WorldContext* TestScript::begin_call(std::size_t /*row*/, const CallSite& site) {
    context_->begin(site);
    return context_;
}

void TestScript::fail_call(Diagnostic error, bool /*passed_limit*/) {
    errors_.push_back(std::move(error));
}

bool TestScript::suspend_call(double /*seconds*/, std::int64_t /*token*/) {
    throw std::logic_error{"a test's `wait` returns, and never suspends it"};
}

} // namespace troupe::tester
