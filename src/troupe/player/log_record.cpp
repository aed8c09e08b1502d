#include "troupe/player/log_record.hpp"

#include "troupe/player/json_writer.hpp"

namespace troupe::player {

void LogRecord::add(const LogLine& line, std::uint64_t frame) {
    if (entries_.size() >= max_lines || bytes_ >= max_bytes) {
        ++dropped_;
        return;
    }
    bytes_ += line.script.size() + line.entity.size() + line.message.size();
    entries_.emplace_back(frame, line.level, std::string{line.script}, std::string{line.entity},
                          std::string{line.message});
}

void LogRecord::write(JsonWriter& json) const {
    json.begin_array(JsonWriter::Layout::LinePerItem);
    for (const Entry& entry : entries_) {
        json.begin_object();
        json.key("frame").number(entry.frame);
        json.key("level").string(name_of(entry.level));
        json.key("script").string_or_null(entry.script);
        json.key("entity").string_or_null(entry.entity);
        json.key("message").string(entry.message);
        json.end();
    }
    json.end();
}

} // namespace troupe::player
