-- Its importer defines `on_step`.
from_module = 1
function updat() end
return {run = function() return on_step() end}
