local M = {}
function M.twice(x) return x * 2 end
function M.broken() nobody_has_this() end -- error: no function named `nobody_has_this`
return M
