#include "troupe/script/script_api.hpp"

#include "troupe/vm/native.hpp"

#include <format>
#include <stdexcept>

namespace troupe {

void ScriptApi::add(std::string_view name, std::span<const std::string_view> parameters, std::string_view documentation,
                    ScriptFunction bound, const vm::LaneForm* lanes) {
    if (parameters.size() != bound.parameters.size()) {
        throw std::invalid_argument{std::format("the script function `{}` takes {} parameters, but {} are named", name,
                                                bound.parameters.size(), parameters.size())};
    }
    bound.name = name;
    bound.documentation = documentation;
    for (std::size_t index = 0; index < parameters.size(); ++index) bound.parameters[index].name = parameters[index];
    if (lanes != nullptr) bound.lanes = std::make_shared<const vm::LaneForm>(*lanes);
    functions_.push_back(std::make_shared<const ScriptFunction>(std::move(bound)));
    ++revision_;
}

void ScriptApi::remove(const ScriptFunction& function) {
    revision_ += std::erase_if(functions_, [&](const Function& held) { return held.get() == &function; });
}

} // namespace troupe
