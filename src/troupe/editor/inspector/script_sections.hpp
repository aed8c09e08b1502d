#pragma once

#include "troupe/editor/inspector/component_form.hpp"

#include <cstddef>
#include <map>

namespace troupe::editor {

class ScriptOutlines;

/// What the inspector shows of a `Script` beyond its declared fields: the props that its file declares, its error, and
/// during Play its variables.
class ScriptSections {
public:
    explicit ScriptSections(ScriptOutlines& outlines) : outlines_(outlines) {}

    /// False, having drawn nothing, if the field is no `Script`.
    bool draw(ComponentForm& form, const Field& field);

private:
    struct Variables {
        Entity entity;
        ron::Value values;
        /// Large ones are not copied in every frame.
        std::size_t frames_to_wait = 0;
    };

    void draw_variables(ComponentForm& form, std::size_t slot);

    ScriptOutlines& outlines_;
    /// By slot.
    std::map<std::size_t, Variables> variables_;
};

} // namespace troupe::editor
