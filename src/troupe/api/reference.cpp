#include "troupe/api/reference.hpp"

#include "troupe/api/reference/contents.hpp"

namespace troupe {

std::string script_reference(App& app, ReferenceFormat format) {
    const api::ReferenceContents contents = api::gather_reference(app);
    switch (format) {
    case ReferenceFormat::Markdown: return api::reference_as_markdown(contents);
    case ReferenceFormat::Json: return api::reference_as_json(contents);
    case ReferenceFormat::Lua: return api::reference_as_lua(contents);
    case ReferenceFormat::Text: break;
    }
    return api::reference_as_text(contents);
}

} // namespace troupe
