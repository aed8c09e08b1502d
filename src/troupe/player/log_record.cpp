#include "troupe/player/log_record.hpp"

#include "troupe/player/log_fields.hpp"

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
        write_log_fields(json, entry);
        json.end();
    }
    json.end();
}

} // namespace troupe::player
