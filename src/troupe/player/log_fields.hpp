#pragma once

#include "troupe/base/log.hpp"
#include "troupe/player/json_writer.hpp"

namespace troupe::player {

/// The members of a log line's JSON object, which the report and the control protocol must give alike.
template <class Entry>
void write_log_fields(JsonWriter& json, const Entry& entry) {
    json.key("frame").number(entry.frame);
    json.key("level").string(name_of(entry.level));
    json.key("script").string_or_null(entry.script);
    json.key("entity").string_or_null(entry.entity);
    json.key("message").string(entry.message);
}

} // namespace troupe::player
