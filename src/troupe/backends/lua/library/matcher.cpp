#include "troupe/backends/lua/library/matcher.hpp"

namespace troupe::lua {
namespace {

constexpr int deepest_attempt = 200;
constexpr std::size_t steps_per_charge = 256;

constexpr bool is_between(unsigned char letter, unsigned char low, unsigned char high) {
    return letter >= low && letter <= high;
}

/// For `%name`. A capital is the complement of its class, and anything else stands for itself.
constexpr bool is_in_class(unsigned char letter, unsigned char name) {
    const bool is_alphabetic = is_between(letter | 0x20U, 'a', 'z');
    const bool is_numeric = is_between(letter, '0', '9');
    const bool is_complement = is_between(name, 'A', 'Z');
    switch (is_complement ? name | 0x20U : name) {
    case 'a': return is_alphabetic != is_complement;
    case 'c': return (letter < ' ' || letter == 0x7F) != is_complement;
    case 'd': return is_numeric != is_complement;
    case 'g': return is_between(letter, '!', '~') != is_complement;
    case 'l': return is_between(letter, 'a', 'z') != is_complement;
    case 'p': return (is_between(letter, '!', '~') && !is_alphabetic && !is_numeric) != is_complement;
    case 's': return (letter == ' ' || is_between(letter, '\t', '\r')) != is_complement;
    case 'u': return is_between(letter, 'A', 'Z') != is_complement;
    case 'w': return (is_alphabetic || is_numeric) != is_complement;
    case 'x': return (is_numeric || is_between(letter | 0x20U, 'a', 'f')) != is_complement;
    default: return letter == name;
    }
}

/// `set` has its brackets.
constexpr bool is_in_set(unsigned char letter, std::string_view set) {
    const bool is_complement = set[1] == '^';
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(set[at]); };
    for (std::size_t at = is_complement ? 2 : 1; at + 1 < set.size(); ++at) {
        bool is_member = letter == byte(at);
        if (set[at] == '%') {
            is_member = is_in_class(letter, byte(++at));
        } else if (set[at + 1] == '-' && at + 3 < set.size()) {
            is_member = is_between(letter, byte(at), byte(at + 2));
            at += 2;
        }
        if (is_member) return !is_complement;
    }
    return is_complement;
}

} // namespace

std::size_t Matcher::match_at(std::size_t start) {
    capture_count_ = 0;
    return attempt(start, 0);
}

std::size_t Matcher::attempt(std::size_t at, std::size_t item) {
    if (++depth_ > deepest_attempt) fail("pattern too complex");
    spend(1);
    const std::size_t end = match_items(at, item);
    --depth_;
    return end;
}

std::size_t Matcher::match_items(std::size_t at, std::size_t item) {
    while (item < pattern_.size() && at != none) {
        const char first = pattern_[item];
        const char second = item + 1 < pattern_.size() ? pattern_[item + 1] : '\0';
        if (first == '(') return open_capture(at, item + 1);
        if (first == ')') return close_capture(at, item + 1);
        if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? at : none;
        if (first == '%' && (second == 'b' || second == 'f' || (second >= '0' && second <= '9'))) {
            at = match_escape(at, item);
            continue;
        }
        const std::string_view single = single_at(item);
        item += single.size();
        switch (item < pattern_.size() ? pattern_[item] : '\0') {
        case '*': return repeat_greedily(at, 0, single, item + 1);
        case '+': return repeat_greedily(at, 1, single, item + 1);
        case '-': return repeat_lazily(at, single, item + 1);
        case '?':
            ++item;
            if (!accepts(single, at)) break;
            if (const std::size_t end = attempt(at + 1, item); end != none) return end;
            break;
        default: at = accepts(single, at) ? at + 1 : none;
        }
    }
    return at;
}

std::size_t Matcher::open_capture(std::size_t at, std::size_t item) {
    if (capture_count_ == captures_.size()) fail("too many captures");
    const bool is_position = pattern_.substr(item).starts_with(')');
    captures_[capture_count_++] = {at, at, is_position ? Capture::State::Position : Capture::State::Open};
    const std::size_t end = attempt(at, is_position ? item + 1 : item);
    if (end == none) --capture_count_;
    return end;
}

std::size_t Matcher::close_capture(std::size_t at, std::size_t item) {
    std::size_t open = capture_count_;
    while (open > 0 && captures_[open - 1].state != Capture::State::Open) --open;
    if (open == 0) fail("invalid pattern capture");
    Capture& capture = captures_[open - 1];
    capture.end = at;
    capture.state = Capture::State::Closed;
    const std::size_t end = attempt(at, item);
    if (end == none) capture.state = Capture::State::Open;
    return end;
}

std::size_t Matcher::repeat_greedily(std::size_t at, std::size_t least, std::string_view single, std::size_t rest) {
    std::size_t most = 0;
    while (accepts(single, at + most)) ++most;
    for (std::size_t count = most + 1; count-- > least;) {
        if (const std::size_t end = attempt(at + count, rest); end != none) return end;
    }
    return none;
}

std::size_t Matcher::repeat_lazily(std::size_t at, std::string_view single, std::size_t rest) {
    do {
        if (const std::size_t end = attempt(at, rest); end != none) return end;
    } while (accepts(single, at++));
    return none;
}

std::size_t Matcher::match_escape(std::size_t at, std::size_t& item) {
    const char name = pattern_[item + 1];
    item += 2;
    if (name == 'b') {
        if (item + 2 > pattern_.size()) fail("malformed pattern (missing arguments to '%b')");
        item += 2;
        return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
    }
    if (name == 'f') {
        if (!pattern_.substr(item).starts_with('[')) fail("missing '[' after '%f' in pattern");
        const std::string_view set = single_at(item);
        item += set.size();
        spend(set.size());
        // The subject has a zero at each end, as it were.
        const auto is_member = [&](std::size_t where) {
            return is_in_set(where < subject_.size() ? static_cast<unsigned char>(subject_[where]) : 0, set);
        };
        return !is_member(at - 1) && is_member(at) ? at : none;
    }
    const auto index = static_cast<std::size_t>(name - '1');
    if (index >= capture_count_ || captures_[index].state == Capture::State::Open) {
        fail("invalid capture index in pattern");
    }
    if (captures_[index].state == Capture::State::Position) return none;
    const std::string_view earlier =
        subject_.substr(captures_[index].start, captures_[index].end - captures_[index].start);
    spend(1 + (earlier.size() / items_per_operation));
    return subject_.substr(at).starts_with(earlier) ? at + earlier.size() : none;
}

std::size_t Matcher::match_balanced(std::size_t at, char opener, char closer) {
    if (!subject_.substr(at).starts_with(opener)) return none;
    for (std::size_t open = 1; ++at < subject_.size();) {
        spend(1);
        if (subject_[at] != closer) {
            open += subject_[at] == opener ? 1 : 0;
        } else if (--open == 0) {
            return at + 1;
        }
    }
    return none;
}

std::string_view Matcher::single_at(std::size_t item) const {
    const std::string_view rest = pattern_.substr(item);
    if (rest[0] == '%' && rest.size() == 1) fail("malformed pattern (ends with '%')");
    if (rest[0] != '[') return rest.substr(0, rest[0] == '%' ? 2 : 1);
    // The first member may be a `]`.
    const std::size_t first = rest.starts_with("[^") ? 2 : 1;
    for (std::size_t at = first; at < rest.size(); at += rest[at] == '%' ? 2 : 1) {
        if (rest[at] == ']' && at != first) return rest.substr(0, at + 1);
    }
    fail("malformed pattern (missing ']')");
}

bool Matcher::accepts(std::string_view single, std::size_t at) {
    spend(1 + (single.size() / 4));
    if (at >= subject_.size()) return false;
    const auto letter = static_cast<unsigned char>(subject_[at]);
    if (single.size() == 1) return single[0] == '.' || single[0] == subject_[at];
    return single[0] == '%' ? is_in_class(letter, static_cast<unsigned char>(single[1])) : is_in_set(letter, single);
}

void Matcher::spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ >= steps_per_charge) charge(lua_, std::exchange(steps_, 0) / items_per_operation);
}

void Matcher::fail(const char* problem) const {
    refuse(lua_, "InvalidPattern", "{}", problem);
}

void Matcher::push_capture(std::size_t index, std::string_view whole) const {
    if (index == 0 && capture_count_ == 0) return push_text(lua_, whole);
    if (index >= capture_count_) fail("invalid capture index in replacement string");
    const Capture& capture = captures_[index];
    if (capture.state == Capture::State::Open) fail("unfinished capture");
    if (capture.state == Capture::State::Position)
        return lua_pushinteger(lua_, static_cast<lua_Integer>(capture.start) + 1);
    push_text(lua_, subject_.substr(capture.start, capture.end - capture.start));
}

int Matcher::push_captures(std::string_view whole) const {
    const int count = capture_count_ == 0 ? 1 : static_cast<int>(capture_count_);
    luaL_checkstack(lua_, count, "too many captures");
    for (int index = 0; index < count; ++index) push_capture(static_cast<std::size_t>(index), whole);
    return count;
}

} // namespace troupe::lua
