#include "troupe/control/ctl/command_line.hpp"

#include "troupe/assets/project_tree.hpp"
#include "troupe/base/file.hpp"
#include "troupe/control/ctl/help.hpp"
#include "troupe/control/methods/methods.hpp"
#include "troupe/control/rpc/peer.hpp"
#include "troupe/ron/json.hpp"

#include <algorithm>
#include <format>
#include <utility>

namespace troupe::control {
namespace {

using ron::Value;

/// Sorts the words by their form alone, since options may come before the method that gives them meaning.
struct SortedWords {
    std::vector<std::pair<std::string, std::string>> named;
    std::vector<std::string> bare;
    bool wants_help = false;

    explicit SortedWords(std::span<const std::string> words) {
        for (auto word = words.begin(); word != words.end(); ++word) {
            const std::size_t equals = word->find('=');
            if (*word == "--") {
                bare.insert(bare.end(), word + 1, words.end());
                return;
            }
            if (*word == "-h" || *word == "--help" || (*word == "help" && bare.empty())) {
                wants_help = true;
            } else if (!word->starts_with("--")) {
                bare.push_back(*word);
            } else if (equals != std::string::npos) {
                named.emplace_back(word->substr(2, equals - 2), word->substr(equals + 1));
            } else if (*word != "--json") {
                const std::string& option = *word;
                if (++word == words.end())
                    throw Failure{ErrorCode::InvalidParams, in_backquotes(option) + " needs a value"};
                named.emplace_back(option.substr(2), *word);
            }
        }
    }

    std::optional<std::string> take(std::string_view name) {
        std::optional<std::string> last;
        std::erase_if(named, [&](const auto& option) {
            if (option.first == name) last = option.second;
            return option.first == name;
        });
        return last;
    }
};

Value value_from_word(const Parameter& parameter, const std::string& word) {
    if (parameter.type == ParameterType::Any) return read_json(word).value_or(Value::string(word));
    if (parameter.type != ParameterType::JsonObjects || word.find_first_of("[{") == 0) return Value::string(word);
    const std::expected<std::string, FileError> text = read_file(word, Peer::max_request_bytes);
    if (text) return require(ron::parse_json({word, *text}));
    throw Failure{ErrorCode::InvalidParams,
                  std::format("cannot read {}: {}", in_backquotes(word), text.error().message)};
}

Value params_from_words(const Method& method, SortedWords words) {
    Value params = Value::map({});
    if (!words.bare.empty() && words.bare.front().starts_with('{') && words.bare.size() == 1) {
        params = require(read_json(words.bare.front()));
        words.bare.clear();
    }
    std::erase_if(words.bare, [&](const std::string& word) {
        const std::size_t equals = word.find('=');
        const bool is_named = equals != std::string::npos && method.find(word.substr(0, equals)) != nullptr;
        if (is_named) words.named.emplace_back(word.substr(0, equals), word.substr(equals + 1));
        return is_named;
    });
    for (const auto& [name, word] : words.named) {
        const Parameter& parameter = method.parameter(name);
        const Value* earlier = parameter.type == ParameterType::Names ? params.find(parameter.name) : nullptr;
        params.set(parameter.name,
                   value_from_word(parameter, earlier != nullptr ? std::format("{},{}", earlier->text(), word) : word));
    }
    for (const std::string& word : words.bare) {
        const auto is_free = [&](const Parameter& parameter) { return params.find(parameter.name) == nullptr; };
        const auto parameter = std::ranges::find_if(method.parameters, is_free);
        if (parameter == method.parameters.end()) {
            throw Failure{ErrorCode::InvalidParams,
                          std::format("`{}` has no parameter left for {}", method.name, in_backquotes(word))};
        }
        params.set(parameter->name, value_from_word(*parameter, word));
    }
    return params;
}

} // namespace

CommandLine read_command_line(std::span<const std::string> words) {
    SortedWords sorted{words};
    CommandLine line{
        .socket = sorted.take("socket"), .project = sorted.take("project"), .wants_help = sorted.wants_help};
    if (sorted.bare.empty()) return line;
    line.method = &method_named(control_methods(), sorted.bare.front());
    sorted.bare.erase(sorted.bare.begin());
    if (line.wants_help) return line;

    line.params = Arguments{*line.method, params_from_words(*line.method, std::move(sorted))}.all();
    for (const Parameter& parameter : line.method->parameters) {
        if (parameter.type != ParameterType::File) continue;
        const std::string_view file = member_of(line.params, parameter.name).as_string().value_or(usual_picture_file);
        line.params.set(parameter.name, Value::string(absolute_path(file).string()));
    }
    return line;
}

} // namespace troupe::control
