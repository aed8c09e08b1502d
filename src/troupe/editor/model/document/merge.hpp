#pragma once

#include "troupe/editor/model/document/transaction.hpp"

namespace troupe::editor::model {

/// Gives `item` the text of `draft`. Descendants that can be recognised in the draft stay the same items, so they keep
/// their ids, and those whose text is the same are not touched.
void merge(Transaction& transaction, Item& item, Draft draft);

} // namespace troupe::editor::model
