#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::player {

/// Writes one JSON value as it is produced. A JSON library's tree would hold a second copy of every variable shown,
/// and widen each f32 so that 0.1 read 0.10000000149.
class JsonWriter {
public:
    enum class Layout : std::uint8_t { OneLine, LinePerItem };

    explicit JsonWriter(std::ostream& out) : out_(&out) {}

    void begin_object(Layout layout = Layout::OneLine) { open('{', '}', layout); }
    void begin_array(Layout layout = Layout::OneLine) { open('[', ']', layout); }
    /// Closes the innermost object or array. Closing the outermost ends the line and flushes the stream.
    void end();

    JsonWriter& key(std::string_view name);

    void null() { literal("null"); }
    void boolean(bool value) { literal(value ? "true" : "false"); }
    /// A byte that is not valid UTF-8 becomes U+FFFD.
    void string(std::string_view text);
    void string_or_null(std::string_view text) { text.empty() ? null() : string(text); }
    void number(std::integral auto value) { literal(std::to_string(value)); }
    /// In the fewest digits that read back as the same value. JSON has no NaN or infinity, so they are `null`.
    void number(float value);
    void number(double value);

private:
    struct Level {
        char closer;
        Layout layout;
        bool has_items = false;
    };

    void open(char opener, char closer, Layout layout);
    void begin_item();
    void break_line();
    void literal(std::string_view text);
    void drain();

    std::ostream* out_;
    std::string buffer_;
    std::vector<Level> levels_;
    bool after_key_ = false;
};

} // namespace troupe::player
