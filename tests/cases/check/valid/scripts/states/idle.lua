return {run = function() return shared_by_states() end}
