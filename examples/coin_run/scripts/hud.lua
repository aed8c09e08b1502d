-- The words over the game. Text lasts one frame, so `draw` is called in each.
local hud = {}

local LEFT = 44

local function hint(text) draw_text(text, LEFT, project_height - 60, 24) end

function hud.draw(run)
    if run.state == "waiting" then
        draw_text("Coin Run", LEFT, 28, 76)
        draw_text("Take every coin to open the castle.", LEFT, 122, 24)
        hint("WASD or the arrows run. Space jumps.")
    elseif run.state == "running" then
        draw_text("Score " .. run.score, LEFT, 30, 48)
        draw_text(string.format("Coins %d / %d", run.coins, run.total), LEFT, 90, 26)
        draw_text("Time " .. math.ceil(run.time), project_width - 220, 30, 48)
        if run.coins == run.total then hint("The castle is open. Run!") end
    else
        draw_text(run.headline, LEFT, 28, 76)
        draw_text("Score " .. run.score, LEFT, 122, 40)
        if run.is_record then draw_text("A new best!", LEFT, 174, 26) end
        hint("Press R to play again.")
    end
    if run.best > 0 then draw_text("Best " .. run.best, project_width - 220, project_height - 60, 24) end
end

return hud
