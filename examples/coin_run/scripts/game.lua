-- The rules. Other scripts report what happens as events, and only this one decides what it means.
local hud = require "hud"

function props()
    return { seconds = { value = 60.0, hint = "How long a run may take" } }
end

local run = { state = "waiting", coins = 0, total = 0, score = 0, best = load_data("best") or 0 }

function init() run.time = seconds end

local function finish(state, headline)
    -- Only the first ending counts: the clock may run out just as the imp arrives.
    if run.state ~= "running" then return end
    run.state, run.headline = state, headline
    if state == "won" then
        run.score = run.score + math.floor(50 * run.time)
        play_sound("sounds/win.wav")
    else
        screen_shake(0.3, 0.4)
        play_sound("sounds/lose.wav")
    end
    if run.score > run.best then
        run.best, run.is_record = run.score, true
        save_data("best", run.best)
    end
    print(string.format("%s %d of %d coins, %.1f s to spare: %d points.", headline, run.coins, run.total, run.time, run.score))
    emit(state)
end

function on_event(name)
    if name == "started" then run.state = "running" end
    if name == "escaped" then finish("won", "You win!") end
    if name == "caught" then finish("lost", "Caught!") end
    if name == "fell" then finish("lost", "You fell!") end
end

local function count_coins(left)
    if run.total - left == run.coins then return end
    run.coins = run.total - left
    run.score = 100 * run.coins
    emit("progress", { part = run.coins / run.total })
    if left == 0 then emit("all_coins") end
end

function update(dt)
    local left = shared_get("coins left") or 0
    run.total = math.max(run.total, left)
    if run.state == "running" then
        count_coins(left)
        run.time = math.max(run.time - dt, 0)
        if run.time == 0 then finish("lost", "Time is up!") end
    end
    if input_button_just_pressed("restart") then load_scene("scenes/main.ron") end
    hud.draw(run)
end
