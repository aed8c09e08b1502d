#include "troupe/editor/ui/context.hpp"

#include "troupe/editor/ui/notices.hpp"
#include "troupe/editor/ui/wording.hpp"

namespace troupe::editor {

void Context::tell(const Diagnostic& failure) {
    notices.show(Notices::Kind::Failed, sentence_of(failure));
}

} // namespace troupe::editor
