#include "troupe/backends/lua/errors.hpp"

#include "troupe/backends/lua/hints.hpp"
#include "troupe/backends/lua/source/tokens.hpp"
#include "troupe/backends/lua/values.hpp"
#include "troupe/base/text.hpp"
#include "troupe/vm/fault.hpp"

#include <algorithm>
#include <charconv>
#include <new>
#include <ranges>

namespace troupe::lua {
namespace {

/// Of a longer call stack, this many calls are shown from each end.
constexpr int calls_shown = 8;
constexpr std::size_t longest_message = 4096;
/// How many calls that are in no file are passed over in the search for one that is.
constexpr int deepest_search = 200;

/// One call on a thread's stack.
struct StackFrame {
    /// Null for a function of C++, or one from `load`.
    const Chunk* chunk = nullptr;
    int line = 0;
    /// As its caller named it; may be empty.
    std::string_view name;
    bool is_top_level = false;
    bool is_native = false;
};

const Chunk* chunk_named(const Runtime& runtime, std::string_view path) {
    const auto find_in = [&](const Version& version) {
        const auto found = version.chunks.find(path);
        return found != version.chunks.end() ? &found->second : nullptr;
    };
    if (runtime.call.version != nullptr) {
        if (const Chunk* chunk = find_in(*runtime.call.version)) return chunk;
    }
    for (const auto& version : runtime.versions | std::views::reverse) {
        if (const Chunk* chunk = find_in(*version)) return chunk;
    }
    return nullptr;
}

std::optional<StackFrame> frame_at(const Runtime& runtime, lua_State* thread, int level, bool with_name = true) {
    lua_Debug info{};
    if (thread == nullptr || lua_getstack(thread, level, &info) == 0) return std::nullopt;
    lua_getinfo(thread, with_name ? "Sln" : "Sl", &info);
    StackFrame frame{.line = info.currentline, .is_native = info.what[0] == 'C'};
    if (info.name != nullptr && info.name[0] != '?') frame.name = info.name;
    if (info.source[0] == '@') frame.chunk = chunk_named(runtime, {info.source + 1, info.srclen - 1});
    // The function that wraps a file ends on a line past the file's last.
    frame.is_top_level =
        frame.chunk != nullptr && std::cmp_greater(info.lastlinedefined, frame.chunk->line_starts.size());
    return frame;
}

/// Finding one level takes time in proportion to it, so the levels are not counted one by one.
int depth_of(lua_State* thread) {
    lua_Debug info{};
    int beyond = 1;
    while (lua_getstack(thread, beyond, &info) != 0) beyond *= 2;
    const auto levels = std::views::iota(0, beyond + 1);
    return *std::ranges::partition_point(levels, [&](int level) { return lua_getstack(thread, level, &info) != 0; });
}

/// Lua knows only lines, so the caret goes under the first `name` on the line if there is one, and else under all of
/// it.
Span span_in(const Chunk& chunk, int line, std::string_view name) {
    const Span whole = chunk.span_of_line(line);
    if (name.empty()) return whole;
    for (Lexer lexer{chunk.file->text().substr(whole.offset, whole.length)}; lexer.peek().kind != Token::Kind::End;) {
        const Token token = lexer.next();
        if (token.text == name) return {whole.offset + token.offset, token.span().length};
    }
    return whole;
}

std::string note_for(const StackFrame& callee, const StackFrame& caller) {
    std::string note = callee.is_top_level   ? "in the top level of " + callee.chunk->file->name()
                       : callee.name.empty() ? std::string{"in a function"}
                                             : std::format("in `{}`", as_utf8(callee.name));
    if (caller.chunk == nullptr)
        return caller.name.empty() ? note : std::format("{}, called by `{}`", note, caller.name);
    const SourceFile& file = *caller.chunk->file;
    const Position position = file.position_of(span_in(*caller.chunk, caller.line, callee.name).offset);
    return std::format("{}, called from {}:{}:{}", note, file.name(), position.line, position.column);
}

/// `blamed` is a place that the error names for itself, and `culprit` the word to underline.
Diagnostic locate(const Runtime& runtime, lua_State* thread, const Failure& failure, StackFrame blamed,
                  std::string_view culprit) {
    const int depth = thread != nullptr ? depth_of(thread) : 0;
    int first = 0;
    StackFrame innermost;
    for (; first < std::min(depth, deepest_search); ++first) {
        innermost = *frame_at(runtime, thread, first);
        if (innermost.chunk != nullptr) break;
        if (culprit.empty()) culprit = innermost.name;
    }
    if (blamed.chunk == nullptr) blamed = innermost;
    if (blamed.chunk == nullptr) {
        return {.phase = Phase::Runtime, .code = failure.code, .message = failure.message, .hint = failure.hint};
    }
    Diagnostic result = blamed.chunk->file->error(span_in(*blamed.chunk, blamed.line, culprit), Phase::Runtime,
                                                  failure.code, failure.message, failure.hint);
    const int calls = depth - 1 - first;
    for (int call = 0; call < calls; ++call) {
        if (call == calls_shown && calls > 2 * calls_shown) {
            result.notes.push_back(std::format("... {} more calls", calls - (2 * calls_shown)));
            call = calls - calls_shown;
        }
        result.notes.push_back(
            note_for(*frame_at(runtime, thread, first + call), *frame_at(runtime, thread, first + call + 1)));
    }
    return result;
}

/// Takes `path:line: ` from the front of a message, if it names a file of the script. Lua shortens a long path.
StackFrame take_place(const Runtime& runtime, std::string_view& message) {
    if (runtime.call.version == nullptr) return {};
    for (const auto& [path, chunk] : runtime.call.version->chunks) {
        const std::string shown =
            path.size() < LUA_IDSIZE ? path + ':' : "..." + path.substr(path.size() - (LUA_IDSIZE - 4)) + ':';
        if (!message.starts_with(shown)) continue;
        int line = 0;
        const char* const last = std::to_address(message.end());
        const auto [end, error] = std::from_chars(message.data() + shown.size(), last, line);
        if (error != std::errc{} || !std::string_view{end, last}.starts_with(": ")) continue;
        message = {end + 2, last};
        return {.chunk = &chunk, .line = line};
    }
    return {};
}

/// Lua ends some messages with the variable at fault: "(global 'speed')". This gives its sort and its name.
std::pair<std::string_view, std::string_view> culprit_of(std::string_view message) {
    const std::size_t open = message.rfind(" (");
    const std::size_t quote = message.find(" '", open);
    if (!message.ends_with("')") || quote == std::string_view::npos || quote + 4 > message.size()) return {};
    return {message.substr(open + 2, quote - open - 2), message.substr(quote + 2, message.size() - quote - 4)};
}

/// For a message of Lua's own.
Failure classify(Runtime& runtime, std::string_view message) {
    Failure failure{.code = "RuntimeError", .message = as_utf8(message)};
    const auto [sort, name] = culprit_of(message);
    const bool is_global = sort == "global";
    // Code from `load` still has its place in front.
    if (message.starts_with("stack overflow") || message.contains(": stack overflow") ||
        message.ends_with("C stack overflow")) {
        return {"CallDepthLimit", "the depth of calls passed the limit of Lua's stack", {}, true};
    }
    if (message.starts_with("attempt to perform 'n") || message == "attempt to divide by zero")
        return {"DivisionByZero", "division by zero"};
    if (message.starts_with("attempt to call a nil value")) {
        failure.code = "FunctionNotFound";
        if (!name.empty()) failure.message = std::format("no function named `{}`", as_utf8(name));
        if (is_global || sort == "field" || sort == "method") failure.hint = hint_for(runtime, name, is_global);
    } else if (is_global && message.contains(" a nil value")) {
        failure.code = "VariableNotFound";
        failure.hint = hint_for(runtime, name, true);
    } else if (message == "attempt to index a function value (global 'debug')") {
        failure.code = "TypeMismatch";
        failure.hint = "the `debug` library is not offered: `debug(value)` writes to the log";
    } else if (message.starts_with("attempt to ") || message.starts_with("bad argument") ||
               message.starts_with("'for' ") || message.contains("has no integer representation")) {
        failure.code = "TypeMismatch";
    }
    return failure;
}

/// Says what a script threw, without running any of its code.
std::string thrown_text(lua_State* thread) {
    if (lua_type(thread, -1) == LUA_TNUMBER) return number_text(thread, -1);
    if (lua_type(thread, -1) == LUA_TTABLE && lua_checkstack(thread, 2) != 0) {
        for (lua_pushnil(thread); lua_next(thread, -2) != 0; lua_pop(thread, 1)) {
            if (lua_type(thread, -2) != LUA_TSTRING || lua_type(thread, -1) != LUA_TSTRING) continue;
            if (text_at(thread, -2) != "message") continue;
            const std::string_view text = text_at(thread, -1);
            lua_pop(thread, 2);
            return as_utf8(text.substr(0, longest_message));
        }
    }
    return std::format("the script raised a value of the type {}", luaL_typename(thread, -1));
}

} // namespace

Failure current_failure() {
    try {
        throw;
    } catch (const vm::Fault& fault) {
        return {fault.code, fault.message, fault.hint, fault.kind == vm::Fault::Kind::Limit};
    } catch (const std::bad_alloc&) {
        return {"HeapLimit", "there is no memory left", {}, true};
    } catch (const std::exception& error) {
        return {"HostException", as_utf8(error.what())};
    } catch (...) {
        return {"HostException", "a host function threw an exception"};
    }
}

ScriptPlace place_in(const Runtime& runtime, lua_State* thread) {
    for (int level = 0; level < deepest_search; ++level) {
        const std::optional<StackFrame> frame = frame_at(runtime, thread, level, false);
        if (!frame) break;
        if (frame->chunk != nullptr) return {frame->chunk->file, frame->chunk->span_of_line(frame->line)};
    }
    if (thread != runtime.call.thread) return place_in(runtime, runtime.call.thread);
    return {runtime.versions.back()->main->file, {}};
}

Diagnostic describe(const Runtime& runtime, lua_State* thread, const Failure& failure) {
    return locate(runtime, thread, failure, {}, {});
}

CallError describe_error(Runtime& runtime, lua_State* thread, const Failure& raised) {
    if (lua_type(thread, -1) != LUA_TSTRING) return {describe(runtime, thread, {"Thrown", thrown_text(thread)})};
    std::string_view message = text_at(thread, -1);
    const bool is_ours = !raised.message.empty() && message.ends_with(raised.message);
    const StackFrame blamed = take_place(runtime, message);
    message = message.substr(0, longest_message);

    const std::optional<StackFrame> top = frame_at(runtime, thread, 0);
    const bool is_thrown = top && top->is_native && (top->name == "error" || top->name == "assert");
    const Failure failure = is_ours     ? raised
                            : is_thrown ? Failure{"Thrown", as_utf8(message)}
                                        : classify(runtime, message);
    return {locate(runtime, thread, failure, blamed, culprit_of(message).second), failure.is_limit};
}

} // namespace troupe::lua
