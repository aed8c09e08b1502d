#pragma once

// Writes reflected values into RON text. A text is read by merging it into a baseline: the prefab's value, or a
// default.

#include "troupe/editor/model/text/ron_text.hpp"
#include "troupe/reflect/type_info.hpp"

namespace troupe::editor::model {

/// Makes some of the edits after which `written`, a part of `text`, reads as `wanted`. Call it with a fresh parse until
/// it gives false: then it does, or no edit can bring that about. Parts that read as they should are not touched.
bool approach(RonText& text, const ron::Value& written, const TypeInfo& type, const void* baseline, const void* wanted);

} // namespace troupe::editor::model
