local SOUND = "sounds/creek.wav"

function init()
    get "Transfrom.translation" -- error: did you mean `Transform`
    set("Health.curent", 1) -- error: did you mean `current`
    set_on("A", "Health.current", true) -- error: number
    add_component(entity(), 'Colider') -- error: did you mean `Collider`
    set_component("A", "Health", "(current: )") -- error: 
    set_component("A", "Health", [[(
        maks: 2, // error: `maks`
    )]])
    spawn_prefab("coin", position()) -- error: did you mean `Coin`
    play_sound(SOUND, 0.5) -- error: did you mean `sounds/creak.wav`
    load_scene("Scenes/main.ron") -- error: did you mean `scenes/main.ron`
    is_key_just_pressed("space") -- error: did you mean `Space`
end
