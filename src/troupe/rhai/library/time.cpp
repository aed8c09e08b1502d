// The host's clock. See operators.cpp for the arithmetic of timestamps.

#include "troupe/rhai/library/registry.hpp"

namespace troupe::rhai::library {

void add_time(Registry& registry) {
    registry.add("timestamp", {}, Effect::UsesHost,
                 [](const Call& call) { return Value::timestamp(call.machine.host().now()); });
    registry.add("elapsed", {{"timestamp", Type::Timestamp}}, Effect::UsesHost, [](const Call& call) {
        const double seconds = call.machine.host().now() - call[0].as_timestamp();
        if (seconds < 0) vm::fail("Arithmetic", "no time has elapsed since this timestamp, which is in the future");
        return seconds;
    });
    registry.add("sleep", {{"seconds", vm::number_types}}, Effect::UsesHost, [](const Call& call) {
        const double seconds = call[0].to_float();
        call.machine.host().sleep(seconds > 0 ? seconds : 0);
    });
}

} // namespace troupe::rhai::library
